// The player's choices, kept in this browser for every game.

import { recall, remember } from "./storage.js";

const KEY = "table-settings";
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const settings = {
  colours: "auto",
  tap: "move",
  autoplay: true,
  motion: true,
  sound: false,
  ...recall(KEY, {}),
};

/** @param {Partial<typeof settings>} choices */
export function choose(choices) {
  Object.assign(settings, choices);
  remember(KEY, { ...recall(KEY, {}), ...choices });
}

export const wantsMotion = () => settings.motion && !lessMotion.matches;
