// Ranks and suits as paths, so that a card looks the same on every device and needs no font.

/** Strokes 28 high, each with its width. @type {Record<string, [string, number]>} */
const RANKS = {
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
const SUITS = {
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
export function rankGlyph(rank, x, y, size) {
  const [path, width] = RANKS[rank];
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
export function pips(suit, ...places) {
  const outlines = places.map(([x, y, size]) => placed(SUITS[suit], x, y, size / 100));
  return `<path d="${outlines.join("")}"/>`;
}
