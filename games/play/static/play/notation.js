// Cards, piles and moves as they are written: `TH`, `t3`, `t3>t5x4`.

/**
 * @typedef {object} View A position as its player sees it.
 * @property {string} variant
 * @property {string[][]} tableau
 * @property {(string | null)[]} foundations
 * @property {string[]} stock
 * @property {string[]} waste
 */

/** @typedef {{from: string, to: string, count: number}} Move `to` is `f` for any foundation. */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const HIDDEN = "??";

/** From 1 for an ace to 13; 0 for an empty foundation. @param {string | null} card */
export const rank = (card) => (card ? RANKS.indexOf(card[0]) + 1 : 0);

/** @param {string} card */
export const isFaceUp = (card) => card !== HIDDEN && card[0] !== "-";

/** @param {string} suit */
export const isRed = (suit) => suit === "D" || suit === "H";

/** Where `t3` or `f3` is in its list. @param {string} pile */
export const indexOf = (pile) => Number(pile.slice(1)) - 1;

/** @param {string} pile */
export const isTableau = (pile) => pile[0] === "t";

/** @param {string} pile */
export const isFoundation = (pile) => pile[0] === "f";

/** @param {View} view */
export const cardsUp = (view) => view.foundations.reduce((sum, top) => sum + rank(top), 0);

/**
 * A pile's cards, the playable one last.
 * @param {View} view
 * @param {string} pile
 * @returns {string[]}
 */
export function cardsOf(view, pile) {
  if (pile === "stock") return view.stock.map(() => HIDDEN);
  if (pile === "w") return view.waste;
  if (isTableau(pile)) return view.tableau[indexOf(pile)] ?? [];
  const top = view.foundations[indexOf(pile)];
  return top ? [...RANKS.slice(0, rank(top))].map((each) => each + top[1]) : [];
}

/**
 * Null for anything but a move of cards between piles, such as `deal` or `undo`.
 * @param {string} text
 * @returns {Move | null}
 */
export function parseMove(text) {
  const parts = /^([tf]\d+|w)>(t\d+|f)(?:x([1-9]\d*))?$/.exec(text);
  return parts && { from: parts[1], to: parts[2], count: Number(parts[3] ?? 1) };
}

/** @param {Move} move */
export const writeMove = ({ from, to, count }) => `${from}>${to}${count > 1 ? `x${count}` : ""}`;
