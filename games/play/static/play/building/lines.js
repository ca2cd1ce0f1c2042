// Going back along a line, and joining what the page foresaw to what the server then showed.

import { HIDDEN, RANKS, SUITS, rank } from "../notation.js";
import {
  cardsOf,
  carry,
  isFoundation,
  isTableau,
  parseMove,
  turnLast,
  withCards,
} from "./places.js";
import { bringBack, make, sendOffRuns } from "./rules.js";

/** @import {Line, Step} from "../line.js" */
/** @import {View} from "./places.js" */
/** @import {Rules} from "./rules.js" */

/** @param {Rules} rules @param {View} view @param {Step} step @returns {View} */
export function takeBack(rules, view, { move: text, turnedUp, slot, departures = [] }) {
  view = departures.reduceRight(bringBack, view);
  const move = parseMove(text);
  if (!move) return undeal(rules, view, turnedUp);
  const { from, to, count } = move;
  const landing = isTableau(to) ? to : `${to}${slot + 1}`;
  return carry(turnedUp ? turnLast(view, from) : view, landing, from, count);
}

/** @param {Rules} rules @param {View} view @param {number} dealt @returns {View} */
function undeal(rules, view, dealt) {
  const { stock, waste, tableau } = view;
  if (!dealt) return { ...view, stock: [], waste: stock };
  if (rules.stock === "waste")
    return { ...view, stock: [...waste.slice(-dealt), ...stock], waste: waste.slice(0, -dealt) };
  return {
    ...view,
    stock: [...tableau.slice(0, dealt).flatMap((pile) => pile.slice(-1)), ...stock],
    tableau: tableau.map((pile, index) => (index < dealt ? pile.slice(0, -1) : pile)),
  };
}

/**
 * The server's view, with the hidden cards that another view of the same position can name.
 * @param {View} view @param {View} known
 * @returns {View}
 */
export function withKnownCards(view, known) {
  /** @param {string[]} cards @param {string[]} names */
  const named = (cards, names) =>
    cards.map((card, index) => (card === HIDDEN ? (names[index] ?? card) : card));
  return {
    ...view,
    tableau: view.tableau.map((pile, index) => named(pile, known.tableau[index])),
    stock: named(view.stock, known.stock),
  };
}

/**
 * A line as predicted, with the view that the server gave for its last move.
 * @param {Rules} rules @param {Line<View>} line @param {View} answer
 * @returns {Line<View>}
 */
export function withAnswer(rules, { view, steps }, answer) {
  // A pile that is shorter than foreseen was dealt the ace that its run lacked.
  const tableau = view.tableau.map((pile, index) =>
    answer.tableau[index].length < pile.length
      ? [...pile.slice(0, -1), `A${pile.at(-2)?.[1]}`]
      : pile,
  );
  const { view: known, departures } = sendOffRuns(rules, { ...view, tableau });
  if (departures.length)
    steps = [...steps.slice(0, -1), { ...steps[steps.length - 1], departures }];
  return { view: withKnownCards(answer, known), steps };
}

/**
 * The view after a move, with the names of the cards that it turned up.
 * @param {Rules} rules @param {View} view @param {string} text
 * @param {string[]} shown The move's own, then those under the runs that left.
 */
export function afterShowing(rules, view, text, shown) {
  const move = parseMove(text);
  // Dealt cards are named beforehand, since one of them may complete a run.
  const dealt = move ? [] : shown.slice(0, make(rules, view, text).turnedUp);
  const stock = [...dealt, ...view.stock.slice(dealt.length)];
  const { view: next, turnedUp, departures = [] } = make(rules, { ...view, stock }, text);
  const uncovered = [
    ...(move && turnedUp ? [move.from] : []),
    ...departures.filter(([, turned]) => turned).map(([pile]) => `t${pile + 1}`),
  ];
  return shown.slice(dealt.length).reduce((named, card, at) => {
    const pile = uncovered[at];
    return withCards(named, pile, [...cardsOf(named, pile).slice(0, -1), card]);
  }, next);
}

/** The cards that the standing moves took down from the foundations. @param {Line<View>} line */
export function takenDown({ view, steps }) {
  const ranks = view.foundations.map(rank);
  return [...steps].reverse().flatMap(({ move, slot }) => {
    if (move.endsWith(">f")) ranks[slot]--;
    return isFoundation(move) ? [RANKS[ranks[slot]++] + SUITS[slot % 4]] : [];
  });
}
