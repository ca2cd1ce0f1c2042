// The replay's page: its buttons, scrubber and keys. The review builds on what this exports.

import { _, pgettext } from "../web/language.js";
import { onAction, part, write } from "../play/elements.js";
import { family } from "../play/family.js";
import { shortcutOf } from "../play/keys.js";
import { written } from "../web/duration.js";
import { Player } from "./player.js";

/** @import {Rules} from "../play/family.js" */
/** @import {Replay} from "./timeline.js" */

const [SHORTEST_GAP_MS, LONGEST_GAP_MS] = [120, 1500];

/** @type {{rules: Rules, replay: Replay}} */
const { rules, replay } = JSON.parse(part("setup").textContent ?? "");
const scrubber = /** @type {HTMLInputElement} */ (part("scrubber"));
const speed = /** @type {HTMLSelectElement} */ (part("speed"));
const playFromHere = document.getElementById("play-from-here"); // A sealed deal has none.

export const player = new Player(part("board"), rules, replay);
const recorded = player.timeline;

function draw() {
  const { seq, timeline } = player;
  const move = seq
    ? family.caption(timeline.views[seq - 1], timeline.moves[seq])
    : _("before the first move");
  scrubber.max = String(timeline.last);
  scrubber.value = String(seq);
  const values = { seq, last: timeline.last, move };
  scrubber.setAttribute("aria-valuetext", _("Move %(seq)s of %(last)s: %(move)s", values));
  part("time").hidden = !timeline.timed;
  write("clock", written(Math.floor(timeline.times[seq] / 1000)));
  write("cards-up", String(player.score));
  write("moves", String(seq));
  write("last-move", `/${timeline.last}`);
  write("caption", seq ? _("Move %(seq)s: %(move)s", values) : move);
  if (playFromHere instanceof HTMLButtonElement) {
    playFromHere.value = String(seq);
    // The review's winning line is not the game's, so its moves have other numbers.
    playFromHere.disabled = timeline !== recorded || family.isWon(player.view);
  }
}

player.addEventListener("change", draw);
draw();

/** For the next move, while it plays by itself. */
let timer = 0;

/** @param {boolean} playing In the player's own rhythm, but without the long thoughts. */
export function setPlaying(playing) {
  const { seq, timeline } = player;
  const gap = timeline.times[seq + 1] - timeline.times[seq];
  const wait = Math.max(SHORTEST_GAP_MS, Math.min(gap, LONGEST_GAP_MS)) / Number(speed.value);
  clearTimeout(timer);
  timer = playing && seq < timeline.last ? setTimeout(step, wait, 1, true) : 0;
  const label = timer ? pgettext("a replay", "Pause") : pgettext("a replay", "Play");
  part("play").setAttribute("aria-label", label);
  part("play").classList.toggle("playing", Boolean(timer));
  // Read out at full speed, the moves would drown a screen reader.
  part("caption").setAttribute("aria-live", timer ? "off" : "polite");
}

/** @param {number} moves */
function step(moves, playOn = false) {
  player.showMove(player.seq + moves);
  setPlaying(playOn);
}

/** From the end, it starts over. */
function toggle() {
  if (timer) setPlaying(false);
  else step(player.seq < player.timeline.last ? 1 : -Infinity, true);
}

/** @param {number} notches */
function changeSpeed(notches) {
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + notches, speed.length - 1));
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  " ": toggle,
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
scrubber.addEventListener("input", () => step(scrubber.valueAsNumber - player.seq));

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = shortcutOf(event, Object.keys(KEYS));
  const owners = key === " " ? "button, select, [readonly]" : "select, [readonly]";
  if (!key || (target instanceof Element && target.matches(owners))) return;
  event.preventDefault();
  KEYS[key]();
});
