// Which card may go up by itself: only one whose going cannot hurt.

import { SUITS, cardsOf, isCell, isFaceUp, isRed, isTableau, rank } from "./notation.js";
import { foundationFor, pilesOf } from "./places.js";

/** @import {View} from "./notation.js" */
/** @import {Rules} from "./rules.js" */

/**
 * A copy of `is_safe` in engine/safety.py, for a card that a foundation takes.
 * @param {Rules} rules @param {View} view @param {string} card
 */
export function isSafe(rules, view, card) {
  return view.foundations.every((top, slot) => {
    const suit = SUITS[slot % 4];
    const behind = rank(card) - rank(top);
    if (suit === card[1]) return behind <= 1;
    if (rank(card) <= 2 || rules.build === "same_suit") return true;
    if (rules.build === "any_suit" || isRed(suit) !== isRed(card[1])) return behind <= 1;
    return !rules.take_back || behind <= 2;
  });
}

/**
 * @param {Rules} rules
 * @param {View} view
 * @param {string[]} kept Cards that the player brought back down, which are theirs to move.
 */
export function safeMoves(rules, view, kept) {
  const piles = pilesOf(rules).filter((pile) => isCell(pile) || isTableau(pile));
  // Taking a card out of a draw-three waste changes what later passes show.
  if (rules.draw === 1) piles.push("w");
  const safe = piles.filter((each) => {
    const card = cardsOf(view, each).at(-1);
    if (!card || !isFaceUp(card) || kept.includes(card)) return false;
    return foundationFor(rules, view, card) >= 0 && isSafe(rules, view, card);
  });
  return safe.map((pile) => `${pile}>f`);
}

/** The cards that left the foundations between two views. @param {View} before @param {View} now */
export function broughtDown(before, now) {
  return now.foundations.flatMap((top, slot) => cardsOf(before, `f${slot + 1}`).slice(rank(top)));
}
