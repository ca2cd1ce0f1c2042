// When an offer's time is up, the page says so.
document
  .querySelector("main")
  ?.addEventListener("elapsed", () => dispatchEvent(new Event("stale")));
