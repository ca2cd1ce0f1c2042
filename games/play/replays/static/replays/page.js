// The replay's page: its buttons, scrubber and keys. The review builds on what this exports.

import { written } from "../web/duration.js";
import { onAction, part, write } from "../play/elements.js";
import { commandOf } from "../play/keys.js";
import { moveCaption } from "../play/names.js";
import { isWon } from "../play/rules.js";
import { Playback } from "./playback.js";
import { Player } from "./player.js";

/** @import {Rules} from "../play/rules.js" */
/** @import {Replay} from "./timeline.js" */

/** @type {{rules: Rules, replay: Replay}} */
const { rules, replay } = JSON.parse(part("setup").textContent ?? "");
const scrubber = /** @type {HTMLInputElement} */ (part("scrubber"));
const speed = /** @type {HTMLSelectElement} */ (part("speed"));
const playFromHere = document.getElementById("play-from-here"); // A sealed deal has none.

export const player = new Player(part("board"), rules, replay);
export const playback = new Playback(player);
const recorded = player.timeline;

function draw() {
  const { seq, timeline } = player;
  const move = seq
    ? moveCaption(timeline.views[seq - 1], timeline.moves[seq])
    : "before the first move";
  scrubber.max = String(timeline.last);
  scrubber.value = String(seq);
  scrubber.setAttribute("aria-valuetext", `Move ${seq} of ${timeline.last}: ${move}`);
  part("time").hidden = !timeline.timed;
  write("clock", written(Math.floor(timeline.times[seq] / 1000)));
  write("cards-up", String(player.score));
  write("moves", String(seq));
  write("last-move", `/${timeline.last}`);
  write("caption", seq ? `Move ${seq}: ${move}` : move);
  if (playFromHere instanceof HTMLButtonElement) {
    playFromHere.value = String(seq);
    // The review's winning line is not the game's, so its moves have other numbers.
    playFromHere.disabled = timeline !== recorded || isWon(player.view);
  }
}

playback.addEventListener("change", () => {
  part("play").setAttribute("aria-label", playback.playing ? "Pause" : "Play");
  // Read out at full speed, the moves would drown a screen reader.
  part("caption").setAttribute("aria-live", playback.playing ? "off" : "polite");
});
player.addEventListener("change", draw);
draw();

/** @param {number} moves */
const step = (moves) => playback.seek(player.seq + moves);

/** @param {number} notches */
function changeSpeed(notches) {
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + notches, speed.length - 1));
  playback.speed = Number(speed.value);
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  " ": () => playback.toggle(),
  arrowleft: () => step(-1),
  arrowright: () => step(1),
  pageup: () => step(-10),
  pagedown: () => step(10),
  home: () => step(-Infinity),
  end: () => step(Infinity),
  "-": () => changeSpeed(-1),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
};

onAction("first", KEYS.home);
onAction("back", KEYS.arrowleft);
onAction("play", KEYS[" "]);
onAction("forward", KEYS.arrowright);
onAction("last", KEYS.end);
scrubber.addEventListener("input", () => playback.seek(scrubber.valueAsNumber));
speed.addEventListener("change", () => changeSpeed(0));
changeSpeed(0); // A reload keeps the chosen speed.

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = commandOf(event, Object.keys(KEYS));
  const owners = key === " " ? "button, select, [readonly]" : "select, [readonly]";
  const taken =
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    (target instanceof Element && target.matches(owners));
  if (taken || !key) return;
  event.preventDefault();
  KEYS[key]();
});
