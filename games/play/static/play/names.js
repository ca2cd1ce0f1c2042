// Cards, piles and moves in words.

import {
  HIDDEN,
  SUITS,
  cardsOf,
  indexOf,
  isFaceUp,
  isTableau,
  parseMove,
  rank,
} from "./notation.js";

/** @import {View} from "./notation.js" */

const RANK_NAMES = ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"];
const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];

/** @param {string} card */
export function cardName(card) {
  if (!isFaceUp(card)) return "face-down card";
  return `${RANK_NAMES[rank(card) - 1]} of ${SUIT_NAMES[SUITS.indexOf(card[1])]}`;
}

/** @param {string} pile */
export function pileName(pile) {
  if (pile === "stock") return "stock";
  if (pile === "w") return "waste";
  if (pile === "f") return "the foundation";
  if (isTableau(pile)) return `pile ${pile.slice(1)}`;
  return `foundation ${pile.slice(1)}, ${SUIT_NAMES[indexOf(pile) % 4]}`;
}

/** @param {number} count */
const counted = (count) => (count === 1 ? "1 card" : `${count} cards`);

/** "pile 3, 4 cards, 2 face down". @param {string} pile @param {string[]} cards */
export function pileLabel(pile, cards) {
  const down = isTableau(pile) ? cards.filter((card) => !isFaceUp(card)).length : 0;
  const size = cards.length ? counted(cards.length) : "empty";
  return `${pileName(pile)}, ${size}${down ? `, ${down} face down` : ""}`;
}

/** The label, then every card from the playable one back. @param {View} view @param {string} pile */
export function pileInFull(view, pile) {
  const cards = cardsOf(view, pile);
  const listed = isTableau(pile) || pile === "w" ? cards : cards.slice(-1);
  const names = pile === "stock" ? [] : listed.map(cardName).reverse();
  return `${[pileLabel(pile, cards), names.join(", ")].filter(Boolean).join(": ")}.`;
}

/** The playable cards of these piles, as far as they are known. @param {View} view @param {string[]} piles */
export function tops(view, piles) {
  return piles
    .map((pile) => ({ pile, top: cardsOf(view, pile).at(-1) }))
    .filter(({ top }) => top !== HIDDEN)
    .map(({ pile, top }) => `${pileName(pile)} ${top ? `shows ${cardName(top)}` : "is empty"}.`)
    .join(" ");
}

/** The lowest card of a run, and how many come with it. @param {View} view @param {string} pile @param {number} count */
export function runName(view, pile, count) {
  const first = cardName(cardsOf(view, pile).at(-count) ?? HIDDEN);
  return count > 1 ? `${first} and ${count - 1} more` : first;
}

/** A pile as it looks, since piles show no numbers. @param {View} view @param {string} pile */
function placeSeen(view, pile) {
  if (!isTableau(pile)) return `to ${pileName(pile)}`;
  const top = cardsOf(view, pile).at(-1);
  return top ? `onto the ${cardName(top)}` : "to an empty pile";
}

/** A move in words to be shown, from the view before it. @param {View} view @param {string} text */
export function moveCaption(view, text) {
  const move = parseMove(text);
  if (!move) return moveName(view, text);
  return `${runName(view, move.from, move.count)} ${placeSeen(view, move.to)}`;
}

/** A move in words to be spoken, from the view before it. @param {View} view @param {string} text */
export function moveName(view, text) {
  const move = parseMove(text);
  if (move) return `${runName(view, move.from, move.count)} to ${pileName(move.to)}`;
  if (text === "undo") return "undone";
  return view.stock.length ? "dealt" : "waste turned over";
}
