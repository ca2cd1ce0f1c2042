// A position with the moves that led to it, which can be played on or taken back.
//
// A card that an undo turns face down keeps its name, as in `-4D`, and so does one that goes back
// into the stock. Turning it up again then waits for no answer.

import { HIDDEN, RANKS, SUITS, cardsOf, indexOf, isFaceUp, isFoundation } from "./notation.js";
import { isTableau, parseMove, rank } from "./notation.js";
import { after, foundationFor, refusal } from "./rules.js";

/** @import {View} from "./notation.js" */
/** @import {Rules} from "./rules.js" */

/**
 * @typedef {object} Play
 * @property {string} move
 * @property {boolean} [automatic] The page made it for the player. Absent if made somewhere else.
 */

/**
 * A move as it was made, as in games/engine/steps.py: how many cards it turned up, and the
 * foundation's slot that it took a card to or from.
 * @typedef {Play & {turnedUp: number, slot: number}} Step
 */

/** @typedef {{view: View, steps: Step[]}} Line `steps` are those still standing, oldest first. */

/**
 * The line after a move or an `undo`, or null if the cards that are known do not allow it.
 * @param {Rules} rules @param {Line} line @param {Play} play
 * @returns {Line | null}
 */
export function advance(rules, line, { move, automatic }) {
  const { view, steps } = line;
  if (move === "undo") return steps.length ? previous(rules, line) : null;
  if (refusal(rules, view, move)) return null;
  const next = after(rules, view, move);
  return { view: next, steps: [...steps, { move, automatic, ...effects(view, next, move) }] };
}

/** @param {View} view @param {View} next @param {string} text */
function effects(view, next, text) {
  const move = parseMove(text);
  if (!move) return { turnedUp: Math.max(0, view.stock.length - next.stock.length), slot: 0 };
  const { from, to, count } = move;
  if (isFoundation(from)) return { turnedUp: 0, slot: indexOf(from) };
  const cards = cardsOf(view, from);
  const below = cards.at(-count - 1);
  return {
    turnedUp: Number(isTableau(from) && below !== undefined && !isFaceUp(below)),
    slot: to === "f" ? foundationFor(view, cards[cards.length - 1]) : 0,
  };
}

/** A line without its last step. @param {Rules} rules @param {Line} line @returns {Line} */
export function previous(rules, { view, steps }) {
  return { view: takeBack(rules, view, steps[steps.length - 1]), steps: steps.slice(0, -1) };
}

/** @param {Rules} rules @param {View} view @param {Step} step @returns {View} */
function takeBack(rules, view, { move: text, turnedUp, slot }) {
  const move = parseMove(text);
  if (!move) return undeal(rules, view, turnedUp);
  const { from, count } = move;
  const to = move.to === "f" ? `f${slot + 1}` : move.to;
  const [source, target] = [cardsOf(view, from), cardsOf(view, to)];
  const below = source.map((card, index) =>
    turnedUp && index === source.length - 1 && card !== HIDDEN ? `-${card}` : card,
  );
  const lifted = withPile(view, to, target.slice(0, -count));
  return withPile(lifted, from, [...below, ...target.slice(-count)]);
}

/** @param {View} view @param {string} pile @param {string[]} cards @returns {View} */
function withPile(view, pile, cards) {
  const next = { ...view, tableau: [...view.tableau], foundations: [...view.foundations] };
  if (pile === "w") next.waste = cards;
  else if (isTableau(pile)) next.tableau[indexOf(pile)] = cards;
  else next.foundations[indexOf(pile)] = cards.at(-1) ?? null;
  return next;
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

/** Whether two lines of one game have the same moves. @param {Line} one @param {Line} other */
export const isSameLine = (one, other) =>
  one.steps.length === other.steps.length &&
  one.steps.every(({ move }, index) => move === other.steps[index].move);

/** The cards that the standing moves took down from the foundations. @param {Line} line */
export function takenDown({ view, steps }) {
  const ranks = view.foundations.map(rank);
  return [...steps].reverse().flatMap(({ move, slot }) => {
    if (move.endsWith(">f")) ranks[slot]--;
    return isFoundation(move) ? [RANKS[ranks[slot]++] + SUITS[slot % 4]] : [];
  });
}
