/**
 * Rewrites `<time>` elements, those added later included.
 *
 * - `<time datetime="…" data-local="time">` shows that time of day in the player's own zone.
 *   With `data-local="day"`, it shows the day too.
 * - `<time data-countdown="SECONDS">` counts down from the seconds that the server says remain,
 *   and fires a bubbling `elapsed` event at zero. The device's date plays no part.
 */

import { written } from "./duration.js";

/** @type {Intl.DateTimeFormatOptions} */
const DAY_AND_TIME = { dateStyle: "medium", timeStyle: "short" };

/** @param {HTMLTimeElement} time */
function countDown(time) {
  // Only differences of Date.now() are used. Unlike performance.now(), it runs while a phone sleeps.
  const end = Date.now() + 1000 * Number(time.dataset.countdown);
  const tick = () => {
    const left = Math.max(0, end - Date.now());
    time.textContent = written(Math.ceil(left / 1000));
    if (!left) time.dispatchEvent(new Event("elapsed", { bubbles: true }));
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
      time.textContent = new Date(time.dateTime).toLocaleString([], DAY_AND_TIME);
    else if (local)
      time.textContent = new Date(time.dateTime).toLocaleTimeString([], { timeStyle: "short" });
  }
}

localise();
new MutationObserver(localise).observe(document.body, { childList: true, subtree: true });
