// Cards, as they are written (`TH`) and as they are spoken.

/** @typedef {{variant: string, stock: string[], waste: string[]} & Record<string, any>} View
 * A position as its player sees it. Its family knows the rest. */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const HIDDEN = "??";

/** From 1 for an ace to 13; 0 for an empty foundation. @param {string | null} card */
export const rank = (card) => (card ? RANKS.indexOf(card[0]) + 1 : 0);

/** @param {string} card */
export const isFaceUp = (card) => card !== HIDDEN && card[0] !== "-";

/** @param {string} suit */
export const isRed = (suit) => suit === "D" || suit === "H";

const RANK_NAMES = ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"];
export const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];

/** @param {string} card */
export const suitName = (card) => SUIT_NAMES[SUITS.indexOf(card[1])];

/** @param {string} card */
export function cardName(card) {
  if (!isFaceUp(card)) return "face-down card";
  return `${RANK_NAMES[rank(card) - 1]} of ${suitName(card)}`;
}

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** @template T @param {T[]} list @param {number} at @param {T} item */
export const replaced = (list, at, item) => list.map((each, index) => (index === at ? item : each));
