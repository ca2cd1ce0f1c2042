// The predictor: what the server will allow and what will follow, from the same row of rules.

import { _ } from "../../web/language.js";
import { HIDDEN, RANKS, isFaceUp } from "../notation.js";
import {
  buildRefusal,
  cardsOf,
  cardsUp,
  carry,
  endsFaceDown,
  fits,
  indexOf,
  isFoundation,
  isTableau,
  landingOf,
  longestMove,
  parseMove,
  pilesOf,
  placeOf,
  turnLast,
  withCards,
  writeMove,
} from "./places.js";

/** @import {Effects} from "../line.js" */
/** @import {Move, View} from "./places.js" */
/** @typedef {"never" | "any_suit" | "same_suit" | "other_colour"} Match */

/**
 * @typedef {object} Rules A row of games/cards/building/rules.py.
 * @property {string} id
 * @property {string} name
 * @property {string} family
 * @property {number} decks
 * @property {number[]} piles
 * @property {Match} build
 * @property {Match} group
 * @property {"nothing" | "anything" | "one_card" | "king"} space
 * @property {"none" | "row" | "waste"} stock
 * @property {boolean} take_back
 * @property {number} draw
 * @property {number} cells
 * @property {"cards" | "runs"} goal
 * @property {boolean} spaces_stop_rows
 */

/**
 * A whole run that left: its pile, 1 if that turned up the card under it, and its foundation.
 * @typedef {number[]} Departure Piles count from 0.
 */

export const WHOLE_RUN = RANKS.length;

/** Whether cards go up as whole runs, by themselves. @param {Rules} rules */
export const runsLeave = (rules) => rules.goal === "runs";

/** How many of these cards lie on the next higher of their suit. @param {string[]} cards */
const joins = (cards) =>
  cards.slice(1).filter((card, at) => fits("same_suit", card, cards[at])).length;

/** The cards that are up and, where runs leave, each card on the next higher of its suit.
 * @param {Rules} rules @param {View} view */
export function scoreOf(rules, view) {
  const piles = runsLeave(rules) ? view.tableau : [];
  return piles.reduce((sum, pile) => sum + joins(pile), cardsUp(view));
}

/** The view once its whole runs have left, from the left. @param {Rules} rules @param {View} view */
export function sendOffRuns(rules, view) {
  /** @type {Departure[]} */
  const departures = [];
  for (const [index, cards] of runsLeave(rules) ? view.tableau.entries() : []) {
    const run = cards.slice(-WHOLE_RUN);
    if (joins(run) < WHOLE_RUN - 1) continue;
    const [pile, slot] = [`t${index + 1}`, view.foundations.indexOf(null)];
    view = withCards(view, pile, cards.slice(0, -WHOLE_RUN));
    view = withCards(view, `f${slot + 1}`, run.reverse());
    const turns = endsFaceDown(view, pile);
    if (turns) view = turnLast(view, pile);
    departures.push([index, Number(turns), slot]);
  }
  return { view, departures };
}

/** Exactly the view from which a run left. @param {View} view @param {Departure} departure */
export function bringBack(view, [index, turnedUp, slot]) {
  const [pile, foundation] = [`t${index + 1}`, `f${slot + 1}`];
  const under = cardsOf(turnedUp ? turnLast(view, pile) : view, pile);
  const run = cardsOf(view, foundation).reverse();
  return withCards(withCards(view, foundation, []), pile, [...under, ...run]);
}

/** The foundations that were empty in one view and hold a whole run in the next. @param {View} before @param {View} now */
export const filledSlots = (before, now) =>
  now.foundations.flatMap((top, slot) =>
    top?.[0] === "K" && !before.foundations[slot] ? [slot] : [],
  );

/** How many cards can leave a pile together. @param {Rules} rules @param {View} view @param {string} pile */
export function liftable(rules, view, pile) {
  const cards = cardsOf(view, pile);
  return isFaceUp(cards.at(-1) ?? HIDDEN) ? placeOf(pile).gives(rules, cards) : 0;
}

/**
 * Why so many cards cannot leave a pile, or null if they can.
 * @param {Rules} rules @param {View} view @param {string} pile @param {number} count
 */
export function liftRefusal(rules, view, pile, count) {
  if (count > 0 && count <= liftable(rules, view, pile)) return null;
  const cards = cardsOf(view, pile);
  if (!count || count > cards.length) return _("There is no card there to move");
  if (!cards.slice(-count).every(isFaceUp)) return _("A face-down card cannot move");
  return placeOf(pile).keeps(rules);
}

/** @param {Rules} rules @param {View} view @param {Move} move */
const landingRefusal = (rules, view, move) => placeOf(move.to).refusal(rules, view, move);

/** @param {Rules} rules @param {View} view */
function dealRefusal(rules, { stock, waste, tableau }) {
  if (!stock.length && !waste.length) return _("Nothing is left to deal");
  const canBeFilled = tableau.flat().length >= tableau.length;
  return rules.spaces_stop_rows && canBeFilled && tableau.some((pile) => !pile.length)
    ? _("Every pile needs a card before a row is dealt")
    : null;
}

/** @param {View} view */
export const isWon = ({ stock, waste, tableau, cells = [] }) =>
  !stock.length && !waste.length && tableau.every((pile) => !pile.length) && !cells.some(Boolean);

/** Why a move is refused, or null if it is legal. @param {Rules} rules @param {View} view @param {string} text */
export function refusal(rules, view, text) {
  if (isWon(view)) return _("The game is won");
  if (text === "deal") return dealRefusal(rules, view);
  const move = parseMove(text);
  if (!move) return _("That is not a move");
  return liftRefusal(rules, view, move.from, move.count) ?? landingRefusal(rules, view, move);
}

/** Every move that can be written for some cards. @param {View} view @param {string} from @param {number} count @returns {Move[]} */
const attempts = (view, from, count) =>
  ["f", ...view.tableau.map((_item, index) => `t${index + 1}`), "c"].map((to) => ({
    from,
    to,
    count,
  }));

/**
 * The legal moves of so many cards from a pile.
 * @param {Rules} rules @param {View} view @param {string} from @param {number} count
 * @returns {Move[]}
 */
export function movesFrom(rules, view, from, count) {
  if (isWon(view) || liftRefusal(rules, view, from, count)) return [];
  return attempts(view, from, count).filter((move) => !landingRefusal(rules, view, move));
}

/**
 * For a run with no legal move: how many cards could move, if room is all that it lacks. Else null.
 * @param {Rules} rules @param {View} view @param {string} from @param {number} count
 */
export function lackOfRoom(rules, view, from, count) {
  const [nearest] = attempts(view, from, count)
    .filter((move) => isTableau(move.to) && !buildRefusal(rules, view, move))
    .sort((a, b) => longestMove(view, b.to) - longestMove(view, a.to));
  return nearest ? landingRefusal(rules, view, nearest) : null;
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

/** @param {Rules} rules @param {View} view @param {Move | null} move Null for `deal`. */
function moveCards(rules, view, move) {
  if (!move) {
    const dealt = deal(rules, view);
    return { view: dealt, turnedUp: Math.max(0, view.stock.length - dealt.stock.length), slot: 0 };
  }
  const { from, to, count } = move;
  const landing = landingOf(rules, view, move);
  const next = carry(view, from, landing, count);
  const turns = isTableau(from) && endsFaceDown(next, from);
  return {
    view: turns ? turnLast(next, from) : next,
    turnedUp: Number(turns),
    slot: isFoundation(from) ? indexOf(from) : isTableau(to) ? 0 : indexOf(landing),
  };
}

/**
 * Makes a legal move. A card that it turns up stays `??` if that is all we know of it.
 * @param {Rules} rules @param {View} view @param {string} text
 * @returns {{view: View} & Effects}
 */
export function make(rules, view, text) {
  const moved = moveCards(rules, view, parseMove(text));
  const sent = sendOffRuns(rules, moved.view);
  return sent.departures.length ? { ...moved, ...sent } : moved;
}

/** The view after a legal move. @param {Rules} rules @param {View} view @param {string} text */
export const after = (rules, view, text) => make(rules, view, text).view;
