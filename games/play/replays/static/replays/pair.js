// Two replays, driven by one clock.

import { written } from "../web/duration.js";
import { pgettext } from "../web/language.js";
import { onAction, part, write } from "../play/elements.js";
import { Player } from "./player.js";

const { rules, replays } = JSON.parse(part("setup").textContent ?? "");
const moment = /** @type {HTMLInputElement} */ (part("moment"));
const speed = /** @type {HTMLSelectElement} */ (part("speed"));
const sides = /** @type {HTMLFormElement} */ (part("sides"));

/** @param {Element} side @param {string} name */
const field = (side, name) => /** @type {HTMLElement} */ (side.querySelector(`.${name}`));

const players = [...sides.children].map((side, index) => {
  const player = new Player(field(side, "board"), rules, replays[index]);
  const count = () => (field(side, "cards-up").textContent = String(player.score));
  player.addEventListener("change", count);
  count();
  return player;
});
// Rounded up to the slider's step, so that its end is past the last move.
const end = Math.ceil(Math.max(...players.map(({ timeline }) => timeline.duration)) / 100) * 100;
let now = 0;
let frame = 0;

/** @param {number} ms */
function show(ms) {
  now = Math.min(ms, end);
  for (const player of players) player.showTime(now);
  const time = written(Math.floor(now / 1000));
  moment.value = String(now);
  moment.setAttribute("aria-valuetext", time);
  write("clock", time);
  part("table").style.setProperty("--played", String(end ? now / end : 0));
}

function pause() {
  cancelAnimationFrame(frame);
  frame = 0;
  write("play", pgettext("a replay", "Play"));
}

/** @param {number} last When the frame before was drawn. */
function run(last) {
  frame = requestAnimationFrame((time) => {
    show(now + Math.max(0, time - last) * Number(speed.value));
    if (now < end) run(time);
    else pause();
  });
}

onAction("play", () => {
  if (frame) return pause();
  if (now === end) show(0);
  write("play", pgettext("a replay", "Pause"));
  run(performance.now());
});
moment.max = String(end);
moment.addEventListener("input", () => {
  pause();
  show(moment.valueAsNumber);
});
sides.addEventListener("change", () => sides.submit());
// A page's own picture of the whole time.
for (const strip of document.querySelectorAll("[data-seek]"))
  strip.addEventListener("click", (event) => {
    const { left, width } = strip.getBoundingClientRect();
    pause();
    show((end * Math.max(0, /** @type {MouseEvent} */ (event).clientX - left)) / width);
  });
