// Cards, piles and moves in words.

import { HIDDEN, SUIT_NAMES, cardName, counted, isFaceUp, suitName } from "../notation.js";
import { cardsOf, indexOf, isCell, isFoundation, isTableau, parseMove } from "./places.js";
import { filledSlots, runsLeave } from "./rules.js";

/** @import {View} from "./places.js" */
/** @import {Rules} from "./rules.js" */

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

/** The piles whose playable card is another now. @param {View} before @param {View} now */
function changedPiles(before, now) {
  const piles = [
    ...now.tableau.map((_, index) => `t${index + 1}`),
    ...(now.cells ?? []).map((_, index) => `c${index + 1}`),
    "w",
  ];
  return piles.filter((pile) => {
    const [was, is] = [cardsOf(before, pile), cardsOf(now, pile)];
    // A card may uncover its twin.
    return was.at(-1) !== is.at(-1) || was.length !== is.length;
  });
}

/** Whole runs that went up or came back, if any did. @param {View} before @param {View} now */
function describeRuns(before, now) {
  /** @param {View} without @param {View} holding @param {string} did */
  const told = (without, holding, did) =>
    filledSlots(without, holding).map(
      (slot) => `A whole run of ${suitName(holding.foundations[slot] ?? "")} ${did}.`,
    );
  const runs = [...told(before, now, "went up"), ...told(now, before, "came back")];
  return runs.length ? `${runs.join(" ")} ${runsUp(now)} ` : "";
}

/** A move of the player's, and what it uncovered. @param {View} before @param {View} now @param {string} move */
export function describeMove(before, now, move) {
  const runs = describeRuns(before, now);
  const uncovered = changedPiles(before, now).filter(
    (pile) => runs || pile !== parseMove(move)?.to,
  );
  return `${moveName(before, move)}. ${runs}${tops(now, uncovered)}`.trim();
}

/** Cards that went up by themselves. @param {string[]} cards @param {View} before @param {View} now */
export function describeClimb(cards, before, now) {
  if (cards.length > 4) return `${cards.length} cards went up.`;
  return `${cards.map(cardName).join(", ")} went up. ${tops(now, changedPiles(before, now))}`;
}

/** Whatever the server's word changed: mostly cards turned up. @param {View} before @param {View} now */
export function describeNews(before, now) {
  return `${describeRuns(before, now)}${tops(now, changedPiles(before, now))}`.trim();
}

/** @param {View} view @param {string} move */
export function advice(view, move) {
  if (move !== "deal") return `move the ${moveCaption(view, move)}`;
  return view.stock.length ? "deal from the stock" : "turn the waste over";
}

/** @param {View} view @param {string} text */
export function instruction(view, text) {
  const move = parseMove(text);
  if (!move) return "Tap the stock.";
  const card = `the ${cardName(cardsOf(view, move.from).at(-move.count) ?? "")}`;
  if (move.to === "f") return `Send ${card} up.`;
  if (move.to === "c") return `Move ${card} to an empty cell.`;
  const host = cardsOf(view, move.to).at(-1);
  const place = host ? `onto the ${cardName(host)}` : "to the empty pile";
  return `Move ${move.count > 1 ? `the run from ${card}` : card} ${place}.`;
}

/** @param {string} text */
export function directions(text) {
  const move = parseMove(text);
  return move ? `From ${pileName(move.from)} to ${pileName(move.to)}.` : "";
}
