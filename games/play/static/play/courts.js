// The jack, queen and king: portraits 88 wide and 96 high about x = 0, robed in their suit's colour.

import { pips } from "./glyphs.js";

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

/** @type {Record<string, (suit: string, hair: string) => string>} */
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
export function portrait([rank, suit]) {
  const panel = `<rect x="-44" width="88" height="96" rx="6" fill-opacity=".12"/>`;
  const halo = `<circle cy="46" r="34" fill="#fff" fill-opacity=".65"/>`;
  return panel + halo + PORTRAITS[rank](suit, HAIR[suit]);
}
