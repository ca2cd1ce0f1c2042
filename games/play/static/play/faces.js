// A card's picture, 100 wide and 140 high.

import { portrait } from "./courts.js";
import { pip, rankGlyph } from "./glyphs.js";
import { HIDDEN, rank } from "./notation.js";

/** For 2 to 10: the heights, from 0 to 1, of the pips down each side and down the middle. */
const PIPS = [
  [[], [0.08, 0.92]],
  [[], [0, 0.5, 1]],
  [[0.08, 0.92], []],
  [[0, 1], [0.5]],
  [[0, 0.5, 1], []],
  [[0, 0.5, 1], [0.25]],
  [
    [0, 0.5, 1],
    [0.25, 0.75],
  ],
  [[0, 1 / 3, 2 / 3, 1], [0.5]],
  [
    [0, 1 / 3, 2 / 3, 1],
    [1 / 6, 5 / 6],
  ],
];

/** @param {string} card */
function pips(card) {
  const [sides, middle] = PIPS[rank(card) - 2];
  const size = rank(card) > 8 ? 21 : rank(card) > 5 ? 24 : 28;
  /** @param {number} x @returns {(height: number) => string} */
  const column = (x) => (height) =>
    pip(card[1], x, 37 + size / 2 + height * (94 - size), height > 0.5 ? -size : size);
  return [...sides.map(column(26)), ...middle.map(column(50)), ...sides.map(column(74))].join("");
}

/** @param {string} card @param {number} index */
function front(card, index) {
  const { markup, right } = rankGlyph(card[0], 6, 5, index);
  const small = index > 25;
  const suit = pip(card[1], small ? 95 - index / 2 : right + 4 + index / 2, 5 + index / 2, index);
  const top = index + (small ? 19 : 13);
  let picture;
  if (rank(card) > 10) {
    const scale = Math.min(1, (135 - top) / 96);
    const place = `translate(50 ${134 - 96 * scale})scale(${scale})`;
    picture = `<g transform="${place}">${portrait(card)}</g>`;
  } else if (small) picture = pip(card[1], 50, (top + 134) / 2, 66);
  else if (rank(card) > 1) picture = pips(card);
  else picture = wreath(50, 82, 37) + pip(card[1], 50, 82, 46);
  return markup + suit + picture;
}

/** A ring of gold beads. @param {number} x @param {number} y @param {number} radius */
function wreath(x, y, radius) {
  return `<g fill="none" stroke="#dfae48"><circle cx="${x}" cy="${y}" r="${radius - 4}"/>
    <circle cx="${x}" cy="${y}" r="${radius}" stroke-width="2.4" pathLength="36" stroke-dasharray="0 1"/></g>`;
}

function back() {
  let lattice = "";
  for (let y = 10; y < 130; y += 15) {
    for (let x = 18; x < 90; x += 16) lattice += `M${x} ${y}l8 7.5-8 7.5-8-7.5z`;
  }
  return `<rect x="4" y="4" width="92" height="132" rx="6"/>
    <path d="${lattice}" fill="#fff" opacity=".13"/>
    <rect x="9" y="9" width="82" height="122" rx="3" fill="none" stroke="#dfae48" stroke-width="1.2"/>
    <circle cx="50" cy="70" r="29"/>${wreath(50, 70, 25)}
    <path d="M39 59l11 6 11-6-6 11 6 11-11-6-11 6 6-11z" fill="#c8922a"/>
    <path d="M50 51l4 15 15 4-15 4-4 15-4-15-15-4 15-4z" fill="#f0cd7c"/><circle cx="50" cy="70" r="2.4"/>`;
}

/** @param {string} markup */
function picture(markup) {
  const holder = document.createElement("div");
  holder.innerHTML = `<svg class="face" viewBox="0 0 100 140" aria-hidden="true">${markup}</svg>`;
  return holder.children[0];
}

/** @type {Map<string, Element>} */
const drawn = new Map();

/** @param {string} card @param {number} index The height of the rank. */
export function face(card, index) {
  const key = card + index;
  const original = drawn.get(key) ?? picture(card === HIDDEN ? back() : front(card, index));
  drawn.set(key, original);
  return /** @type {Element} */ (original.cloneNode(true));
}

/** What shows on the felt where a pile is empty. @param {string} sign A suit, `K`, `again` or `closed`. */
export function emblem(sign) {
  if (sign === "K") return picture(rankGlyph("K", 36, 50, 40).markup);
  const path = {
    again: "M70 70a20 20 0 1 1-7-15M65 42v14H51",
    closed: "M40 60l20 20M60 60 40 80",
  }[sign];
  if (path)
    return picture(`<path d="${path}" fill="none" stroke="currentColor" stroke-width="6"/>`);
  return picture(sign && pip(sign, 50, 70, 46));
}
