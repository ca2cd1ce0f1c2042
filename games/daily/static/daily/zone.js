// Tells the server the device's time zone, for games/daily/zones.py. A page that was drawn for
// another zone is fetched again. It is not a module, so that this happens before anything shows.
{
  const YEAR = 365 * 24 * 60 * 60;
  const sent = () => /(?:^|; )timezone=([^;]*)/.exec(document.cookie)?.[1] ?? "UTC";

  /** Says whether the server will now be told another zone. Without cookies it never is. */
  const update = () => {
    const [before, zone] = [sent(), Intl.DateTimeFormat().resolvedOptions().timeZone];
    if (zone && zone !== before)
      document.cookie = `timezone=${zone}; path=/; max-age=${YEAR}; samesite=lax`;
    return sent() !== before;
  };

  const reloadIfMoved = () => {
    if (!document.hidden && update()) location.reload();
  };

  if (update()) location.reload();
  // The tab may have been left open during a journey.
  document.addEventListener("visibilitychange", reloadIfMoved);
  addEventListener("submit", update);
}
