// The win: the cards that are done with rise, wheel round the table in a ring, and go home.

import { _ } from "../web/language.js";
import { TALL } from "./faces.js";
import { family } from "./family.js";
import { wantsMotion } from "./settings.js";

/** @import {Board} from "./board.js" */
/** @import {Card} from "./card.js" */

const WHEEL_MS = 2300;
const FRAMES = 24;

/** @param {Board} board @param {Card} card @param {number} share How far round the ring it starts. */
function wheel({ layout, landsAt }, card, share) {
  const { width, height, piles } = layout;
  const shortSide = Math.min(width, height);
  const scale = Math.min(1, shortSide / (5 * layout.card));
  const radius = shortSide / 2 - layout.card * scale * TALL - shortSide * 0.07;
  const home = piles[card.pile];
  /** The same list of functions throughout, so that the turn is followed and not cut short.
   * @param {number} x @param {number} y @param {number} turn @param {number} out @param {number} size */
  const pose = (x, y, turn, out, size) =>
    `translate(${x}px,${y}px) rotate(${turn}turn) translate(${out && (-layout.card * size) / 2}px,${-out}px) scale(${size})`;
  const ring = Array.from({ length: FRAMES }, (_item, frame) => {
    const along = frame / (FRAMES - 1);
    const out = radius * (1 - 0.1 * Math.sin(along * Math.PI * 2)) + layout.card * scale * TALL;
    const transform = pose(
      width / 2 - home.x,
      height / 2 - home.y,
      0.9 * share - 0.5 + along / 2,
      out,
      scale,
    );
    return { transform, offset: 0.2 + 0.62 * along };
  });
  const frames = [
    { transform: pose(0, 0, 0, 0, home.scale), easing: "ease-in-out" },
    ...ring,
    { transform: pose(0, 0, Math.round(share), 0, home.scale) },
  ];
  const delay = Math.max(0, landsAt - performance.now()) + (1 - share) * 280;
  return card.element.animate(frames, { duration: WHEEL_MS, delay });
}

/** Settles once it is over, or cut short by a tap or a key. @param {Board} board */
export async function celebrate(board) {
  if (!wantsMotion() || document.hidden) return;
  const done = new AbortController();
  const skipped = new Promise((resolve) => {
    for (const type of ["click", "keydown"])
      addEventListener(type, resolve, { signal: done.signal });
  });
  const cards = [...board.piles.values()].flatMap(({ id, cards }) =>
    family.isGoal(board.rules, id) ? cards : [],
  );
  const flights = cards.map((card, index) => wheel(board, card, index / cards.length));
  board.element.classList.add("celebrating");
  board.element.dataset.cheer = _("You won!");
  board.element.style.setProperty("--lands-in", `${board.landsAt - performance.now()}ms`);
  await Promise.race([skipped, Promise.allSettled(flights.map((flight) => flight.finished))]);
  done.abort();
  board.element.classList.remove("celebrating");
  for (const flight of flights) flight.cancel();
}
