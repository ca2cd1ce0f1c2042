// Where every pile and card lies, for a board of a given size. Numbers only, in pixels.

import { TALL, indexFor, strip } from "../faces.js";
import { isFaceUp } from "../notation.js";
import { isTableau } from "./places.js";

/** @import {Layout as AnyLayout, Place, Spot} from "../family.js" */
/** @import {Rules} from "./rules.js" */

/**
 * @typedef {object} Manner
 * @property {boolean} beside Whether the stock, cells and foundations flank the piles.
 * @property {boolean} upright As on a phone: the stock is by the thumb, and piles fan out far.
 * @typedef {AnyLayout & Manner} Layout
 */

const WIDEST_CARD = 200;
/** In card widths: how far down the next card lies, where there is room. */
const FACE_DOWN_STEP = 0.16;
const LOOSE_STEPS = { up: 0.5, down: 0.26 };
const UPRIGHT_STEPS = { up: 1.12, down: 0.8 };
/** A board this high is no phone on its side, and has room for a second row of piles. */
const TWO_ROWS_HEIGHT = 520;

/** @param {Rules} rules @param {number} width @param {number} height @returns {Layout} */
export function layOut(rules, width, height) {
  const one = inRows(1, rules, width, height);
  if (rules.piles.length <= 10) return one;
  const two = inRows(2, rules, width, height);
  return height > width || (height >= TWO_ROWS_HEIGHT && two.card > one.card) ? two : one;
}

/** @param {number} rows @param {Rules} rules @param {number} width @param {number} height @returns {Layout} */
function inRows(rows, rules, width, height) {
  const columns = Math.ceil(rules.piles.length / rows);
  // In columns: what the stock or the cells take, when they are beside the piles.
  const leftFlank = rules.stock !== "none" || rules.cells ? 1.2 : 0;
  const gap = width < 500 ? 0.07 : width < 900 ? 0.09 : 0.13;
  // In card widths: how long a pile can grow before it tightens.
  const depth = TALL + 0.32 * (rows > 1 ? 5 : rules.decks > 1 ? 16 : 10);
  const flanks = leftFlank + rules.decks + 0.2;

  /** @param {number} across @param {number} down */
  const fit = (across, down) =>
    Math.min(WIDEST_CARD, width / (across * (1 + gap) + gap), height / (down + 0.4));
  const under = fit(columns, TALL + 0.2 + rows * depth);
  const between = fit(columns + flanks, rows * depth);
  // One row of short piles keeps the familiar row on top, wherever that leaves big cards.
  const beside = between > under && (rules.decks > 1 || rows > 1 || under < 90);
  const card = Math.max(1, Math.floor(beside ? between : under));

  const across = columns + (beside ? flanks : 0);
  const pitch = Math.min(card * (width < 900 ? 1.24 : 1.45), (width - card * gap) / across);
  const left = (width - across * pitch + pitch - card) / 2;
  const margin = Math.min(card * 0.2, height * 0.018);
  const frame = { card, pitch, left, right: width - left, margin, height };
  const upright = !beside && height > width * 1.25;
  const hasFoot = upright && rules.stock !== "none";
  const piles = beside ? flanking(rules, frame) : topRow(rules, frame, hasFoot);
  if (hasFoot) Object.assign(piles, footRow(rules, frame));

  const top = beside ? margin : margin + card * (TALL * piles.f1.scale + 0.24);
  const room = ((hasFoot ? piles.stock.y : height) - top) / rows;
  rules.piles.forEach((_, index) => {
    const x = left + pitch * ((index % columns) + (beside ? leftFlank : 0));
    const y = top + room * Math.floor(index / columns);
    piles[`t${index + 1}`] = { x, y, scale: 1, room: room - margin };
  });
  return { width, height, card, index: indexFor(card), beside, upright, piles };
}

/** @typedef {Record<"card" | "pitch" | "left" | "right" | "margin" | "height", number>} Frame */

/** @param {Rules} rules @param {Frame} frame @param {boolean} hasFoot The stock is not here. */
function topRow(rules, { card, pitch, left, right, margin }, hasFoot) {
  const slots = 4 * rules.decks;
  const stock = { none: 0, row: 1.25, waste: rules.draw > 1 ? 3.25 : 3 }[rules.stock];
  const wanted = slots + (hasFoot ? 0 : stock) + (rules.cells ? rules.cells + 0.3 : 0);
  const scale = Math.min(1, (right - left) / (wanted * pitch - pitch + card));
  const span = (slots * pitch - pitch + card) * scale;
  const first = wanted === slots ? (left + right - span) / 2 : right - span;
  /** @param {number} x @returns {Place} */
  const at = (x) => ({ x, y: margin, scale, room: card * TALL * scale });
  /** @type {Record<string, Place>} */
  const piles = { stock: at(left), w: at(left + pitch * scale) };
  for (let slot = 0; slot < slots; slot++) piles[`f${slot + 1}`] = at(first + slot * pitch * scale);
  for (let cell = 0; cell < rules.cells; cell++)
    piles[`c${cell + 1}`] = at(left + cell * pitch * scale);
  return piles;
}

/** The stock in the corner under the thumb, and the waste beside it. @param {Rules} rules @param {Frame} frame */
function footRow(rules, { card, pitch, right, margin, height }) {
  /** @param {number} x @returns {Place} */
  const at = (x) => ({ x, y: height - margin - card * TALL, scale: 1, room: card * TALL });
  const fanned = Math.max(0, rules.draw - 1) * card * 0.58;
  return { stock: at(right - card), w: at(right - card - pitch - fanned) };
}

/** @param {Rules} rules @param {Frame} frame */
function flanking(rules, { card, pitch, left, right, margin, height }) {
  const drop = card * TALL + pitch - card;
  const scale = Math.min(1, (height - 2 * margin) / (4 * drop - pitch + card));
  /** @type {Record<string, Place>} */
  const piles = {
    stock: { x: left, y: margin, scale: 1, room: card * TALL },
    w: { x: left, y: margin + drop, scale: 1, room: card * TALL },
  };
  /** @param {number} x @param {number} row @returns {Place} */
  const at = (x, row) => ({ x, y: margin + row * drop * scale, scale, room: card * TALL * scale });
  for (let slot = 0; slot < 4 * rules.decks; slot++) {
    const x = right - scale * (card + pitch * (rules.decks - 1 - Math.floor(slot / 4)));
    piles[`f${slot + 1}`] = at(x, slot % 4);
  }
  for (let cell = 0; cell < rules.cells; cell++) piles[`c${cell + 1}`] = at(left, cell);
  return piles;
}

/** Across and down, from one card of the waste to the next. @param {Layout} layout */
const wasteStep = (layout) =>
  layout.beside ? [0, strip(layout)] : [layout.card * (layout.index > 25 ? 0.5 : 0.58), 0];

/**
 * The left-handed layout. Each kind of pile goes to the other side, and keeps its own order.
 * @param {Rules} rules @param {Layout} layout
 * @returns {Layout}
 */
export function swapSides(rules, layout) {
  const piles = { ...layout.piles };
  for (const kind of "swcft") {
    const places = Object.entries(piles).filter(([id]) => id[0] === kind);
    const fanned = kind === "w" ? Math.max(0, rules.draw - 1) * wasteStep(layout)[0] : 0;
    const left = Math.min(...places.map(([, { x }]) => x));
    const right = Math.max(...places.map(([, { x, scale }]) => x + layout.card * scale)) + fanned;
    for (const [id, place] of places)
      piles[id] = { ...place, x: place.x + layout.width - left - right };
  }
  return { ...layout, piles };
}

/** How far a long pile may run on past its room, beside a stock that is at the foot.
 * @param {Rules} rules @param {Layout} layout @param {Place} pile */
function overrun(rules, { upright, piles, card }, { x }) {
  if (!upright || rules.stock === "none") return 0;
  const lefts = [piles.stock.x, ...(rules.draw ? [piles.w.x] : [])];
  const right = Math.max(...lefts) + card * Math.max(1, rules.draw * 0.75);
  return x + card <= Math.min(...lefts) || x >= right ? card * TALL : 0;
}

/**
 * Where a pile's cards lie. It is `tight` when their indices no longer show in full.
 * @param {Rules} rules @param {Layout} layout @param {string} pile @param {string[]} cards
 * @returns {{spots: Spot[], tight: boolean}}
 */
export function fan(rules, layout, pile, cards) {
  const { x, y, scale, room } = layout.piles[pile];
  if (!isTableau(pile)) {
    const covered = Math.max(0, cards.length - (pile === "w" ? rules.draw : 1));
    const [dx, dy] = wasteStep(layout);
    const steps = cards.map((_, index) => Math.max(0, index - covered));
    return { spots: steps.map((n) => ({ x: x + n * dx, y: y + n * dy, scale })), tight: false };
  }
  const ups = cards.slice(0, -1).filter(isFaceUp).length;
  const downs = Math.max(0, cards.length - 1 - ups);
  const extra = overrun(rules, layout, layout.piles[pile]);
  const spare = Math.max(0, room + extra - layout.card * TALL);
  // A finger wants more than the index needs, where there is room to give it.
  const roomy = strip(layout) + (layout.index > 25 ? layout.card * 0.07 : 0);
  const thinnest = Math.min(layout.card * 0.07, spare / cards.length);
  const up = Math.min(roomy, (spare - downs * thinnest) / Math.max(1, ups));
  const down = Math.min(layout.card * FACE_DOWN_STEP, (spare - ups * up) / Math.max(1, downs));
  // While a pile is short its cards lie looser, and show more of their faces.
  const loose = layout.upright ? UPRIGHT_STEPS : LOOSE_STEPS;
  const loosest = layout.upright || layout.index <= 25 ? layout.card : 0;
  const [moreUp, moreDown] = [
    Math.max(0, loosest * loose.up - up),
    Math.max(0, loosest * loose.down - down),
  ];
  const left = spare - extra - ups * up - downs * down;
  const share = Math.min(1, Math.max(0, left) / Math.max(1, ups * moreUp + downs * moreDown));
  let next = y;
  const spots = cards.map((card) => {
    const spot = { x, y: next, scale };
    next += isFaceUp(card) ? up + share * moreUp : down + share * moreDown;
    return spot;
  });
  return { spots, tight: ups > 0 && up < (layout.card * (layout.index + 4)) / 100 };
}

/**
 * A tight pile opened out over its neighbours, in as many columns as it takes.
 * @param {Layout} layout @param {string} pile @param {number} count
 * @returns {Spot[]}
 */
export function spread(layout, pile, count) {
  const { card, width, height } = layout;
  const step = Math.max(strip(layout), 24);
  const spare = height - card * (TALL + 0.2);
  const columns = Math.ceil(count / Math.max(1, Math.floor(spare / step) + 1));
  const each = Math.ceil(count / columns);
  const span = card * (columns * 1.15 - 0.15);
  const { x, y } = layout.piles[pile];
  const left = Math.max(4, Math.min(x + (card - span) / 2, width - span - 4));
  const top = Math.min(y, card * 0.1 + spare - (each - 1) * step);
  return Array.from({ length: count }, (_, index) => ({
    x: left + Math.floor(index / each) * card * 1.15,
    y: top + (index % each) * step,
    scale: 1,
  }));
}
