// A card's picture, 100 wide and 140 high. It is all paths, so it needs no font.

import { HIDDEN, rank } from "./notation.js";

export const TALL = 1.4;

/** Small cards give more of their face to the index. @param {number} card */
export const indexFor = (card) => (card < 36 ? 42 : card < 48 ? 38 : card < 66 ? 30 : 23);

/** The height that shows an index with its margins. @param {{card: number, index: number}} layout */
export const strip = ({ card, index }) => (card * (index + 11)) / 100;

/** Strokes 28 high, each with its width. @type {Record<string, [string, number]>} */
const RANK_STROKES = {
  A: ["M0 28 10 0l10 28M3.5 20h13", 20],
  2: ["M1 6.5C2-2 17-2 17 7.5c0 7-11 11-16 20.5h17", 18],
  3: [
    "M1.5 4.5C5-2 16.5-1 16.5 6.5c0 4.5-4 6.7-8.5 6.7 5.5 0 9.5 2.3 9.5 7.3C17.5 29 4 30.5.5 23",
    18,
  ],
  4: ["M14 28V0L0 20h19", 19],
  5: ["M16 0H3.5L2 13c6-4.5 15.5-2 15.5 6.5C17.5 29 4.5 30.5 1 24", 18],
  6: ["M15.5 2C7-3.5.5 3 .5 16v3.5a8.5 8.5 0 1 0 17 0 8.5 8.5 0 1 0-17 0", 18],
  7: ["M.5 0h17L6 28", 18],
  8: ["M9 13A7.2 6.5 0 1 1 9 0a7.2 6.5 0 1 1 0 13 8.5 7.5 0 1 0 0 15 8.5 7.5 0 1 0 0-15", 18],
  9: ["M2.5 26c8.5 5.5 15-1 15-14V8.5a8.5 8.5 0 1 0-17 0 8.5 8.5 0 1 0 17 0", 18],
  T: ["M0 3l4-3v28M13 8a7 8 0 0 1 14 0v12a7 8 0 0 1-14 0z", 27],
  J: ["M7 0h8v20c0 10.5-14.5 10.5-14.5 1", 16],
  Q: ["M0 12a10 12 0 0 1 20 0v4a10 12 0 0 1-20 0zM12 19l9.5 9.5", 21],
  K: ["M1 0v28M17 0 1 17M7.5 11 18 28", 18],
};
const STROKE = 5;

/** Shapes 100 high, about their centres. @type {Record<string, string>} */
const PIPS = {
  C: "M-14-8a23 23 0 1 1 28 0A23 23 0 1 1 4 21q2 19 14 28h-36q12-9 14-28A23 23 0 1 1-14-8z",
  D: "M0-50Q17-22 40 0 17 22 0 50-17 22-40 0-17-22 0-50z",
  H: "M0 47C-12 30-48 8-48-19c0-17 12-27 25-27 11 0 19 7 23 17 4-10 12-17 23-17 13 0 25 10 25 27C48 8 12 30 0 47z",
  S: "M0-50C12-32 44-14 44 11c0 14-9 22-20 22-8 0-15-4-19-10 1 12 5 20 13 26h-36c8-6 12-14 13-26-4 6-11 10-19 10-11 0-20-8-20-22C-44-14-12-32 0-50z",
};

/** What the numbers of a path's command are: across, down, a radius, or a flag.
 * @type {Record<string, string>} */
const ARGUMENTS = { A: "rr---xy", H: "x", V: "y" };

/**
 * Scales and moves a path by its numbers. A `transform` on each pip would be simpler, but a
 * browser pays for every one of them in every frame.
 * @param {string} path @param {number} x @param {number} y @param {number} scale
 */
function placed(path, x, y, scale) {
  return path.replace(/([a-z])([^a-z]*)/gi, (_, command, /** @type {string} */ written) => {
    const kinds = ARGUMENTS[command.toUpperCase()] ?? "xy";
    const absolute = command === command.toUpperCase();
    const numbers = (written.match(/-?\d*\.?\d+/g) ?? []).map((text, index) => {
      const kind = kinds[index % kinds.length];
      if (kind === "-") return text;
      const scaled = Number(text) * (kind === "r" ? Math.abs(scale) : scale);
      const shift = !absolute || kind === "r" ? 0 : kind === "x" ? x : y;
      return (scaled + shift).toFixed(2);
    });
    return command + numbers.join(" ");
  });
}

/**
 * A rank whose ink is `size` high from the given corner, and where it ends on the right.
 * @param {string} rank @param {number} x @param {number} y @param {number} size
 */
function rankGlyph(rank, x, y, size) {
  const [path, width] = RANK_STROKES[rank];
  const scale = size / (28 + STROKE);
  const stroke = STROKE * scale;
  const strokes = placed(path, x + stroke / 2, y + stroke / 2, scale);
  return {
    markup: `<path class="rank" d="${strokes}" stroke-width="${stroke}"/>`,
    right: x + width * scale + stroke,
  };
}

/**
 * @param {string} suit
 * @param {...number[]} places The centre and the size of each pip. A negative size inverts it.
 */
function pips(suit, ...places) {
  const outlines = places.map(([x, y, size]) => placed(PIPS[suit], x, y, size / 100));
  return `<path d="${outlines.join("")}"/>`;
}

const GOLD = "#eab543";
const SKIN = "#fbdcc0";
const INK = "#33262a";
const IVORY = "#fffaf0";

/** @param {string} path @param {string} colour */
const fill = (path, colour = "currentColor") => `<path d="${path}" fill="${colour}"/>`;

/** @param {string} path @param {string} colour @param {number} width */
const line = (path, colour, width) =>
  `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;

const FACE =
  fill("M-6 54h12v16H-6z", "#eec3a0") +
  fill("M-14 28h28v16c0 10-7 17-14 17s-14-7-14-17z", SKIN) +
  line("M-9 48h0M9 48h0", "#f6b9a6", 6) +
  line("M-6 41.5v.8M6 41.5v.8", INK, 3) +
  line("M-9.5 37.5q3-2 6-.5M9.5 37.5q-3-2-6-.5", INK, 1.1) +
  line("M-1.8 48q1.8 1.3 3.6 0", "#c98f6c", 1.2);

/** @param {string} suit @param {number} y */
const badge = (suit, y) =>
  line(`M0 ${y}h0`, GOLD, 19) + line(`M0 ${y}h0`, IVORY, 15.5) + pips(suit, [0, y, 10.5]);

/** Portraits 88 wide and 96 high about x = 0, robed in their suit's colour.
 * @type {Record<string, (suit: string, hair: string) => string>} */
const PORTRAITS = {
  K: (suit) =>
    line("M34 34v58", "#c8922a", 2.6) +
    line("M34 20v10M30 24h8", GOLD, 2.4) +
    line("M34 34h0", GOLD, 10) +
    fill("M-16 28c-7 10-3 20-7 28 4 7 12 7 23 7s19 0 23-7c-4-8 0-18-7-28z", "#b9b7c0") +
    fill("M-41 96c0-22 12-31 29-34h24c17 3 29 12 29 34z") +
    fill("M-14 60-30 67q4 17 17 29h26q13-12 17-29L14 60z", IVORY) +
    fill("M-14 62h28L6 96H-6z") +
    line("M-22 70v2M-17 79v2M-12 89v2M22 70v2M17 79v2M12 89v2", INK, 2) +
    FACE +
    fill("M-14 45c2 6 6 7 14 6 8 1 12 0 14-6 5 14-4 25-14 30-10-5-19-16-14-30z", "#d9d8de") +
    fill("M0 50c-4-2-7 3-12 2 2 5 9 5 12 1 3 4 10 4 12-1-5 1-8-4-12-2z", "#96939f") +
    line("M-2.5 57.5h5", "#b5584f", 1.5) +
    fill("M-15 26c-2-20 32-20 30 0z") +
    fill("M-17 31-22 10l12 11L0 6l10 15 12-11-5 21z", GOLD) +
    line("M-22 10h0M0 6h0M22 10h0", GOLD, 5) +
    line("M-16 30h32", "#c8922a", 5) +
    line("M-9 30h0M0 30h0M9 30h0", IVORY, 2.8) +
    badge(suit, 85),
  Q: (suit, hair) =>
    fill(
      "M0 20c-18 0-22 14-21 26 0 10-8 14-5 24 3 7 14 8 26 8s23-1 26-8c3-10-5-14-5-24 1-12-3-26-21-26z",
      hair,
    ) +
    fill("M-37 96c0-18 10-26 26-29h22c16 3 26 11 26 29z") +
    fill("M-6 64-18 69Q-12 83 0 85q12-2 18-16L6 64z", SKIN) +
    line("M-18 69.5Q-12 83 0 85q12-2 18-15.5", GOLD, 3) +
    line("M-27 82q-3 6-3 12M27 82q3 6 3 12", GOLD, 1.4) +
    FACE +
    line("M-8 68h0M-4.5 71h0M0 72h0M4.5 71h0M8 68h0M-15 51h0M15 51h0", "#fff", 3.4) +
    fill("M0 28c-3 6-10 7-15 13V26h30v15C10 35 3 34 0 28z", hair) +
    fill("M-4.2 53q2.2-2 4.2-.7 2-1.3 4.2.7Q0 58-4.2 53z", "#cf3b4b") +
    fill("M-15 27-20 14l8 5 2-9 6 7 4-11 4 11 6-7 2 9 8-5-5 13q-15-5-30 0z", GOLD) +
    line("M-20 13h0M-10 9h0M0 5h0M10 9h0M20 13h0", "#c8922a", 3.6) +
    line("M0 20h0", "currentColor", 4.5) +
    badge(suit, 85.5),
  J: (suit, hair) =>
    line("M-34 30v62", "#8d6239", 2.4) +
    fill("M-34 10q9 14 0 24-9-10 0-24z", "#9ea3b0") +
    fill("M-16 28c-5 8-5 18-4 25 5 4 10 3 20 3s15 1 20-3c1-7 1-17-4-25z", hair) +
    fill("M-38 96c0-19 11-27 27-30h22c16 3 27 11 27 30z") +
    line("M-25 76q-4 8-4 18M-16 78v16M25 76q4 8 4 18M16 78v16", GOLD, 2.6) +
    FACE +
    fill("M-7 62 0 70l7-8 11 6-8 9-10-7-10 7-8-9z", IVORY) +
    line("M-4 53q4 3 8 0", "#b5584f", 1.5) +
    fill("M-15 28h30v11q-3-2-4-6-12 3-22 0-1 4-4 6z", hair) +
    fill("M6 24C8 10 20 3 35 5c-3 11-13 19-29 19z", GOLD) +
    fill("M-17 30c-13-7-3-18 14-18 14 0 27 7 20 16z") +
    line("M10 24Q18 12 30 8", "#c8922a", 1.1) +
    line("M-16 30q16-5 32-1.5", GOLD, 4) +
    badge(suit, 85),
};

/** @type {Record<string, string>} */
const HAIR = { C: "#8a4b24", D: "#d08a32", H: "#6b3524", S: "#a8622d" };

/** @param {string} card */
function portrait([rank, suit]) {
  const panel = `<rect x="-44" width="88" height="96" rx="6" fill-opacity=".12"/>`;
  const halo = `<circle cy="46" r="34" fill="#fff" fill-opacity=".65"/>`;
  return panel + halo + PORTRAITS[rank](suit, HAIR[suit]);
}

/** For 2 to 10: the heights, in twelfths, of the pips down each side and down the middle. */
const SIDES = ["", "", "1 11", "0 12", "0 6 12", "0 6 12", "0 6 12", "0 4 8 12", "0 4 8 12"];
const MIDDLE = ["1 11", "0 6 12", "", "6", "", "3", "3 9", "6", "2 10"];

const WREATH = `<g fill="none" stroke="#dfae48"><circle cx="50" cy="82" r="33"/>
  <circle cx="50" cy="82" r="37" stroke-width="2.4" pathLength="36" stroke-dasharray="0 1"/></g>`;

/** @param {number} count */
function pattern(count) {
  const size = count > 8 ? 21 : count > 5 ? 24 : 28;
  /** @param {string[]} heights @param {number} x */
  const column = (heights, x) =>
    (heights[count - 2].match(/\d+/g) ?? [])
      .map(Number)
      .map((height) => [x, 37 + size / 2 + (height / 12) * (94 - size), height > 6 ? -size : size]);
  return [...column(SIDES, 26), ...column(MIDDLE, 50), ...column(SIDES, 74)];
}

/** A small card has one large pip, since it would be too crowded to count more.
 * @param {string} card @param {number} index @param {boolean} leftOnly */
function front(card, index, leftOnly) {
  const { markup, right } = rankGlyph(card[0], 6, 5, index);
  const small = index > 25;
  const suit = [small ? 95 - index / 2 : right + 4 + index / 2, 5 + index / 2, index];
  const top = index + (small ? 19 : 13);
  if (leftOnly) return markup + pips(card[1], [7 + index / 2, 14 + index * 1.5, index]);
  if (rank(card) > 10) {
    const scale = Math.min(1, (135 - top) / 96);
    const place = `translate(50 ${134 - 96 * scale})scale(${scale})`;
    return `${markup}${pips(card[1], suit)}<g transform="${place}">${portrait(card)}</g>`;
  }
  if (small) return markup + pips(card[1], suit, [50, (top + 134) / 2, 66]);
  if (rank(card) > 1) return markup + pips(card[1], suit, ...pattern(rank(card)));
  return markup + pips(card[1], suit, [50, 82, 46]) + WREATH;
}

/** @param {string} markup */
function picture(markup) {
  const holder = document.createElement("div");
  holder.innerHTML = `<svg class="face" viewBox="0 0 100 140" aria-hidden="true">${markup}</svg>`;
  return holder.children[0];
}

/** @type {Map<string, Element>} */
const drawn = new Map();

// Chromium's automatic dark mode cannot always be declined. It darkens backgrounds, but not shapes.
const PAPER = `<rect class="paper" width="100" height="140" rx="8.5"/>`;

/** Blank if face down: the stylesheet gives it the chosen back.
 * @param {string} card @param {number} index The height of the rank.
 * @param {boolean} leftOnly Only its left half shows, so the suit goes under the rank. */
export function face(card, index, leftOnly) {
  const key = `${card} ${index} ${leftOnly}`;
  const original =
    drawn.get(key) ?? picture(card === HIDDEN ? "" : PAPER + front(card, index, leftOnly));
  drawn.set(key, original);
  return /** @type {Element} */ (original.cloneNode(true));
}

/** What shows on the felt where a pile is empty. @param {string} sign A suit, `K`, `again`, `onward` or `closed`. */
export function emblem(sign) {
  if (sign === "K") return picture(rankGlyph("K", 36, 50, 40).markup);
  const path = {
    again: "M70 70a20 20 0 1 1-7-15M65 42v14H51",
    onward: "M32 70h36M54 56l14 14-14 14",
    closed: "M40 60l20 20M60 60 40 80",
  }[sign];
  if (path)
    return picture(`<path d="${path}" fill="none" stroke="currentColor" stroke-width="6"/>`);
  return picture(sign && pips(sign, [50, 70, 46]));
}
