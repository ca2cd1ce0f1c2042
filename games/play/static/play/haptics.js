// Short vibrations, on a device that can make them, for a player who is using a finger.

import { settings } from "./settings.js";

/** In milliseconds: on, off, on and so on. @type {Record<string, number[] | undefined>} */
const PATTERNS = {
  move: [8],
  deal: [12],
  up: [16],
  refused: [12, 50, 12],
  won: [30, 60, 30, 60, 70],
  lead: [15, 50, 30],
  passed: [40],
  warning: [20, 80, 20],
};

/** Desktop browsers have the method too, with nothing to shake. */
export const canVibrate = "vibrate" in navigator && navigator.maxTouchPoints > 0;

let usingFinger = false;
addEventListener("pointerup", ({ pointerType }) => (usingFinger = pointerType === "touch"), true);

/** @param {string} name */
export function vibrate(name) {
  const pattern = PATTERNS[name];
  if (pattern && canVibrate && usingFinger && settings.haptics) navigator.vibrate(pattern);
}
