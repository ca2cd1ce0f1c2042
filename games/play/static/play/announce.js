// Words for the player: spoken by a screen reader, or shown for a moment as well.

import { part } from "./elements.js";

const GATHER_MS = 200;
const MOST_AT_ONCE = 4;
const TOAST_MS = 2800;

/** @type {string[]} */
let gathered = [];
let toastTimer = 0;

/** What comes in a burst is said together, and only the end of a flood. @param {string} text */
export function announce(text) {
  if (!text || gathered.includes(text) || gathered.push(text) > 1) return;
  setTimeout(() => {
    // A new element each time, or the same words twice running would not be read again.
    const line = document.createElement("p");
    line.textContent = gathered.slice(-MOST_AT_ONCE).join(" ");
    gathered = [];
    part("announcer").replaceChildren(line);
  }, GATHER_MS);
}

/** @param {string} text */
export function notify(text) {
  const toast = part("toast");
  toast.textContent = text;
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS + 20 * text.length);
  announce(text);
}
