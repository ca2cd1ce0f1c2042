// Where every pile and card lies, for a board of a given size. Numbers only, in pixels.

import { TALL, indexFor } from "../faces.js";
import { placesOf } from "./rules.js";

/** @import {Layout, Place} from "../family.js" */
/** @import {Rules} from "./rules.js" */

const WIDEST_CARD = 150;
/** In card widths: how far each row is below the last, and the least between layout and stock. */
const [CLOSEST, USUAL, FURTHEST, BREAK] = [0.58, 0.85, 1.05, 0.3];
/** From the stock to its neighbour, in their widths. */
const PITCH = 1.14;
/** Under the stock, for its note. */
const NOTE = 22;
/** On an upright phone the stock and waste are larger than the layout's cards, up to this. */
const THUMB_CARD = 76;

/** @param {Rules} rules @param {number} width @param {number} height @param {boolean} leftHanded @returns {Layout} */
export function layOut(rules, width, height, leftHanded) {
  const columns = Math.max(...rules.rows.flat()) / 2 + 1;
  const steps = rules.rows.length - 1;
  const gap = width / columns < 45 ? 0.035 : 0.08;
  const margin = Math.max(4, Math.min(width, height) * 0.012);
  const [across, down] = [width - 2 * margin, height - 2 * margin];
  const span = columns * (1 + gap) - gap;
  const under = Math.min(across / span, (down - NOTE) / (steps * CLOSEST + 2 * TALL + BREAK));
  // On a wide screen the stock is beside the top rows, unless that leaves the cards smaller.
  const widest = Math.max(...rules.rows.slice(0, 3).flat()) - (columns - 1);
  const half = (widest / 2) * (1 + gap) + 0.5 + BREAK + (rules.pairs ? 3 : 2) * PITCH;
  const between = Math.min(across / Math.max(span, 2 * half), down / (steps * CLOSEST + TALL));
  const isBeside = between > under;
  const card = Math.max(1, Math.floor(Math.min(WIDEST_CARD, Math.max(under, between))));
  const spare = down - NOTE - card * (steps * USUAL + TALL + BREAK);
  const larger = Math.min(THUMB_CARD, across / 5, spare / TALL);
  const scale = isBeside ? 1 : Math.max(1, larger / card);
  const big = card * scale;

  const foot = isBeside ? 0 : big * TALL + NOTE + card * BREAK;
  const step = Math.min(card * FURTHEST, (down - foot - card * TALL) / steps);
  const tall = steps * step + card * TALL;
  const slack = down - foot - tall;
  // On an upright phone the stock is at the foot, and the layout too is within reach of the thumb.
  const isUpright = height > width * 1.25;
  const top = margin + slack * (isUpright ? 0.6 : 0.4);
  const left = (width - card * span) / 2;

  /** @type {Record<string, Place>} */
  const piles = {};
  for (const { pile, row, column } of placesOf(rules)) {
    const x = left + (column / 2) * card * (1 + gap);
    piles[pile] = { x, y: top + row * step, scale: 1, room: card * TALL, layer: 2 * row };
  }

  // From the right: the stock's backs, its top card if that shows, the waste, and what has gone.
  const pitch = big * PITCH;
  /** @param {number} right Its edge. @param {number} y @returns {Place} */
  const at = (right, y) => ({
    x: leftHanded ? width - right : right - big,
    y,
    scale,
    room: big * TALL,
  });
  const y = isBeside ? top : top + tall + card * BREAK + slack * (isUpright ? 0.34 : 0.15);
  const beneath = rules.pairs ? left + card * span : (width + pitch + big) / 2;
  const right = isBeside ? width / 2 + card * half : beneath;
  piles.stock = at(right, y);
  piles.w = at(right - pitch * (rules.pairs ? 2 : 1), y);
  piles.gone = at(width - right + big, y);
  return { width, height, card, index: indexFor(card), piles };
}

/** The stock's top card, where it shows, lies beside the rest and towards the waste.
 * @param {Rules} rules @param {Layout} layout @param {string} pile @param {string[]} cards */
export function fan(rules, { piles, card }, pile, cards) {
  const { x, y, scale } = piles[pile];
  const aside =
    rules.pairs && pile === "stock" ? Math.sign(piles.w.x - x) * card * scale * PITCH : 0;
  const spots = cards.map((_, at) => ({ x: at === cards.length - 1 ? x + aside : x, y, scale }));
  return { spots, tight: false };
}
