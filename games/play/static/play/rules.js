// The predictor: what the server will allow and what will follow, from the same row of rules.

import { HIDDEN, SUITS } from "./notation.js";
import { cardsOf, indexOf, isFaceUp, isFoundation, isRed, isTableau } from "./notation.js";
import { parseMove, rank, writeMove } from "./notation.js";

/** @import {Move, View} from "./notation.js" */
/** @typedef {"never" | "any_suit" | "same_suit" | "other_colour"} Match */

/**
 * @typedef {object} Rules A row of games/engine/rules.py.
 * @property {string} id
 * @property {string} name
 * @property {number} decks
 * @property {number[]} piles
 * @property {Match} build
 * @property {Match} group
 * @property {"nothing" | "anything" | "one_card" | "king"} space
 * @property {"none" | "row" | "waste"} stock
 * @property {boolean} take_back
 * @property {number} draw
 */

const GROUPS = {
  never: "Cards move one at a time in this game",
  any_suit: "Only a run in order moves together",
  same_suit: "Only cards of one suit move together, in order",
  other_colour: "Only a run in alternating colours moves together",
};
export const BUILDS = {
  never: "Nothing is built on the piles",
  any_suit: "A card goes on any card one rank higher",
  same_suit: "A card goes on the next higher of its own suit",
  other_colour: "A card goes on the next higher of the other colour",
};

/** Whether a card may lie on a host. @param {Match} match @param {string} card @param {string} host */
export function fits(match, card, host) {
  if (!isFaceUp(card) || !isFaceUp(host) || rank(host) !== rank(card) + 1) return false;
  if (match === "same_suit") return card[1] === host[1];
  if (match === "other_colour") return isRed(card[1]) !== isRed(host[1]);
  return match === "any_suit";
}

/** The lowest slot that takes a card, or -1. @param {View} view @param {string} card */
export function foundationFor(view, card) {
  return view.foundations.findIndex(
    (top, slot) => SUITS[slot % 4] === card[1] && rank(top) === rank(card) - 1,
  );
}

/** How many cards can leave a pile together. @param {Rules} rules @param {View} view @param {string} pile */
export function liftable(rules, view, pile) {
  const cards = cardsOf(view, pile);
  if (!isFaceUp(cards.at(-1) ?? HIDDEN)) return 0;
  if (!isTableau(pile)) return pile === "w" || rules.take_back ? 1 : 0;
  let first = cards.length - 1;
  while (first > 0 && fits(rules.group, cards[first], cards[first - 1])) first--;
  return cards.length - first;
}

/**
 * Why so many cards cannot leave a pile, or null if they can.
 * @param {Rules} rules @param {View} view @param {string} pile @param {number} count
 */
export function liftRefusal(rules, view, pile, count) {
  if (count > 0 && count <= liftable(rules, view, pile)) return null;
  const cards = cardsOf(view, pile);
  if (!count || count > cards.length) return "There is no card there to move";
  if (!cards.slice(-count).every(isFaceUp)) return "A face-down card cannot move";
  if (isTableau(pile)) return GROUPS[rules.group];
  if (pile === "w" || rules.take_back) return "Only the top card can move";
  return "Cards stay on the foundations in this game";
}

/** @param {Rules} rules @param {View} view @param {Move} move */
function landingRefusal(rules, view, { from, to, count }) {
  const card = cardsOf(view, from).at(-count) ?? HIDDEN;
  if (to === "f") {
    if (count > 1) return "Cards go up one at a time";
    const goes = !isFoundation(from) && foundationFor(view, card) >= 0;
    return goes ? null : "Foundations build up in suit from the ace";
  }
  const pile = view.tableau[indexOf(to)];
  if (!pile) return "There is no such pile";
  if (pile.length)
    return fits(rules.build, card, pile[pile.length - 1]) ? null : BUILDS[rules.build];
  if (rules.space === "nothing") return "An empty pile stays empty in this game";
  if (rules.space === "one_card" && count > 1) return "An empty pile takes one card, never a run";
  if (rules.space === "king" && card[0] !== "K") return "Only a king fills an empty pile";
  return null;
}

/** @param {View} view */
export const isWon = (view) =>
  !view.stock.length && !view.waste.length && view.tableau.every((pile) => !pile.length);

/** Why a move is refused, or null if it is legal. @param {Rules} rules @param {View} view @param {string} text */
export function refusal(rules, view, text) {
  if (isWon(view)) return "The game is won";
  if (text === "deal")
    return view.stock.length || view.waste.length ? null : "Nothing is left to deal";
  const move = parseMove(text);
  if (!move) return "That is not a move";
  return liftRefusal(rules, view, move.from, move.count) ?? landingRefusal(rules, view, move);
}

/**
 * The legal moves of so many cards from a pile.
 * @param {Rules} rules @param {View} view @param {string} from @param {number} count
 * @returns {Move[]}
 */
export function movesFrom(rules, view, from, count) {
  if (isWon(view) || liftRefusal(rules, view, from, count)) return [];
  return ["f", ...view.tableau.map((_, index) => `t${index + 1}`)]
    .map((to) => ({ from, to, count }))
    .filter((move) => !landingRefusal(rules, view, move));
}

/** A game's piles in reading order. @param {Rules} rules */
export function pilesOf(rules) {
  return [
    ...{ none: [], row: ["stock"], waste: ["stock", "w"] }[rules.stock],
    ...Array.from({ length: 4 * rules.decks }, (_, slot) => `f${slot + 1}`),
    ...rules.piles.map((_, index) => `t${index + 1}`),
  ];
}

/** @param {Rules} rules @param {View} view @returns {Generator<string>} */
export function* legalMoves(rules, view) {
  if (!refusal(rules, view, "deal")) yield "deal";
  for (const pile of pilesOf(rules)) {
    for (let count = liftable(rules, view, pile); count > 0; count--) {
      yield* movesFrom(rules, view, pile, count).map(writeMove);
    }
  }
}

/** False while a card is still to be turned up, since it may have a move. @param {Rules} rules @param {View} view */
export function isStuck(rules, view) {
  if (isWon(view) || view.tableau.some((pile) => pile.at(-1) === HIDDEN)) return false;
  return Boolean(legalMoves(rules, view).next().done);
}

/** @param {Rules} rules @param {View} view @returns {View} */
function deal(rules, view) {
  const { stock, waste } = view;
  if (!stock.length) return { ...view, stock: waste, waste: [] };
  if (rules.stock === "waste") {
    return {
      ...view,
      stock: stock.slice(rules.draw),
      waste: [...waste, ...stock.slice(0, rules.draw)],
    };
  }
  const tableau = view.tableau.map((pile, index) => [...pile, ...stock.slice(index, index + 1)]);
  return { ...view, tableau, stock: stock.slice(tableau.length) };
}

/**
 * The view after a legal move. A card that it turns up stays `??` if that is all we know of it.
 * @param {Rules} rules @param {View} view @param {string} text
 * @returns {View}
 */
export function after(rules, view, text) {
  const move = parseMove(text);
  if (!move) return deal(rules, view);
  const { from, to, count } = move;
  const next = { ...view, tableau: [...view.tableau], foundations: [...view.foundations] };
  const run = cardsOf(view, from).slice(-count);
  const left = cardsOf(view, from).slice(0, -count);
  if (left.at(-1)?.[0] === "-") left[left.length - 1] = left[left.length - 1].slice(1);
  if (from === "w") next.waste = left;
  else if (isTableau(from)) next.tableau[indexOf(from)] = left;
  else next.foundations[indexOf(from)] = left.at(-1) ?? null;
  if (to === "f") next.foundations[foundationFor(view, run[0])] = run[0];
  else next.tableau[indexOf(to)] = [...view.tableau[indexOf(to)], ...run];
  return next;
}
