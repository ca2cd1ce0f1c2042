// Cards, piles and moves in words.

import { runsLeave } from "./goals.js";
import {
  HIDDEN,
  SUITS,
  cardsOf,
  indexOf,
  isCell,
  isFaceUp,
  isFoundation,
  isTableau,
  parseMove,
  rank,
} from "./notation.js";

/** @import {View} from "./notation.js" */
/** @import {Rules} from "./rules.js" */

const RANK_NAMES = ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"];
const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];

/** @param {string} card */
export const suitName = (card) => SUIT_NAMES[SUITS.indexOf(card[1])];

/** @param {string} card */
export function cardName(card) {
  if (!isFaceUp(card)) return "face-down card";
  return `${RANK_NAMES[rank(card) - 1]} of ${suitName(card)}`;
}

/** @param {string} pile */
export function pileName(pile) {
  if (pile === "stock") return "stock";
  if (pile === "w") return "waste";
  if (pile === "f") return "the foundation";
  if (pile === "c") return "a cell";
  if (isCell(pile)) return `cell ${pile.slice(1)}`;
  if (isTableau(pile)) return `pile ${pile.slice(1)}`;
  return `foundation ${pile.slice(1)}, ${SUIT_NAMES[indexOf(pile) % 4]}`;
}

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** So many cards of the stock as rows, in a game whose rows are all whole. Else null.
 * @param {Rules} rules @param {number} cards */
export function inRows({ stock, decks, piles }, cards) {
  const atFirst = piles.reduce((left, dealt) => left - dealt, 52 * decks);
  if (stock !== "row" || atFirst % piles.length) return null;
  return counted(Math.ceil(cards / piles.length), "row");
}

/** "pile 3, 4 cards, 2 face down". @param {Rules} rules @param {string} pile @param {string[]} cards */
export function pileLabel(rules, pile, cards) {
  const takesAnySuit = isFoundation(pile) && runsLeave(rules);
  const name = takesAnySuit ? `foundation ${pile.slice(1)}` : pileName(pile);
  if (!cards.length) return `${name}, empty`;
  const down = isTableau(pile) ? cards.filter((card) => !isFaceUp(card)).length : 0;
  const size = (pile === "stock" && inRows(rules, cards.length)) || counted(cards.length, "card");
  return `${name}, ${size}${down ? `, ${down} face down` : ""}`;
}

/** The label, then every card from the playable one back. @param {Rules} rules @param {View} view @param {string} pile */
export function pileInFull(rules, view, pile) {
  const cards = cardsOf(view, pile);
  const listed = isTableau(pile) || pile === "w" ? cards : cards.slice(-1);
  const names = pile === "stock" ? [] : listed.map(cardName).reverse();
  return `${[pileLabel(rules, pile, cards), names.join(", ")].filter(Boolean).join(": ")}.`;
}

/** "2 of 8 runs are up." @param {View} view */
export function runsUp({ foundations }) {
  const whole = foundations.filter((top) => top?.[0] === "K").length;
  return `${whole} of ${foundations.length} runs ${whole === 1 ? "is" : "are"} up.`;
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
