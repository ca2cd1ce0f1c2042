/**
 * Tells the server the device's time zone, and rewrites `<time>` elements, later ones included.
 *
 * - `<time datetime="…" data-local="time">` shows that time of day in the player's own zone.
 *   With `data-local="day"`, it shows the day too.
 * - `<time data-countdown="SECONDS">` counts down from the seconds that the server says remain,
 *   and fires a bubbling `elapsed` event at zero. The device's date plays no part.
 *   With `data-midnight` it runs to the player's own midnight.
 * - Once the countdown of a `<time data-renews>` has elapsed, the page is out of date.
 */

import { written } from "./duration.js";

// The device's own habits, such as a 24-hour clock, as long as it speaks the page's language.
const { lang } = document.documentElement;
const locale = navigator.language.startsWith(lang.slice(0, 2)) ? [] : lang;

/** @type {Intl.DateTimeFormatOptions} */
const DAY_AND_TIME = { dateStyle: "medium", timeStyle: "short" };

/** @param {HTMLTimeElement} time */
function countDown(time) {
  // Only differences of Date.now() are used. Unlike performance.now(), it runs while a phone sleeps.
  const end = Date.now() + 1000 * Number(time.dataset.countdown);
  const tick = () => {
    const left = Math.max(0, end - Date.now());
    time.textContent = written(Math.ceil(left / 1000));
    const last = "renews" in time.dataset ? "stale" : "elapsed";
    if (!left) time.dispatchEvent(new Event(last, { bubbles: true }));
    else if (time.isConnected) setTimeout(tick, left % 1000 || 1000);
  };
  tick();
}

/** @type {WeakSet<HTMLTimeElement>} */
const seen = new WeakSet();
const times = document.getElementsByTagName("time");

function localise() {
  for (const time of times) {
    if (seen.has(time)) continue;
    seen.add(time);
    const { countdown, local } = time.dataset;
    if (countdown) countDown(time);
    else if (local === "day")
      time.textContent = new Date(time.dateTime).toLocaleString(locale, DAY_AND_TIME);
    else if (local)
      time.textContent = new Date(time.dateTime).toLocaleTimeString(locale, { timeStyle: "short" });
  }
}

const YEAR = 365 * 24 * 60 * 60;
const zoneSent = () => /(?:^|; )timezone=([^;]*)/.exec(document.cookie)?.[1] ?? "UTC";

/** Says whether the server will now be told another zone. Without cookies it never is. */
function sendZone() {
  const [before, zone] = [zoneSent(), Intl.DateTimeFormat().resolvedOptions().timeZone];
  if (zone && zone !== before)
    document.cookie = `timezone=${zone}; path=/; max-age=${YEAR}; samesite=lax`;
  return zoneSent() !== before;
}

/** A page that was drawn for another zone is fetched again only if a date on it may be wrong. */
function adoptZone(isFresh = false) {
  const drawn = /** @type {HTMLMetaElement | null} */ (document.querySelector("meta[name=zone]"));
  if (!sendZone() || !drawn || drawn.content === zoneSent()) return;
  const now = new Date(1000 * Number(drawn.dataset.now));
  if (!isFresh || String(now.getDate()) !== drawn.dataset.today)
    return void dispatchEvent(new Event("stale"));
  const midnight = new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1);
  for (const time of [...times].filter((each) => "midnight" in each.dataset)) {
    time.dateTime = midnight.toISOString();
    if (time.dataset.countdown) time.dataset.countdown = String((+midnight - +now) / 1000);
  }
}

adoptZone(true);
// The tab may have been left open during a journey.
document.addEventListener("visibilitychange", () => document.hidden || adoptZone());
addEventListener("submit", sendZone);

localise();
new MutationObserver(localise).observe(document.body, { childList: true, subtree: true });
