// A position with the moves that led to it, which can be played on or taken back.
//
// A card that an undo turns face down keeps its name, as in `-4D`, and so does one that goes back
// into the stock. Turning it up again then waits for no answer.

import { family } from "./family.js";

/** @import {Rules} from "./family.js" */
/** @import {View} from "./notation.js" */

/**
 * @typedef {object} Play
 * @property {string} move
 * @property {boolean} [automatic] The page made it for the player. Absent if made somewhere else.
 */

/**
 * @typedef {object} Effects What it takes to undo a move, as the engine's step has it.
 * @property {number} turnedUp How many cards it showed, apart from those under its departures.
 * @property {number} slot The foundation that it took a card to or from, or the cell that it filled.
 * @property {number[][]} [departures] Runs that left by themselves.
 */

/** @typedef {Play & Effects} Step A move as it was made. */
/** @typedef {[move: string, turnedUp: number, slot: number, departures?: number[][]]} WrittenStep */
/**
 * @template [V=View]
 * @typedef {{view: V, steps: Step[]}} Line `steps` are those still standing, oldest first.
 */

/** @param {WrittenStep} step @returns {Step} */
export const readStep = ([move, turnedUp, slot, departures]) => ({
  move,
  turnedUp,
  slot,
  departures,
});

/** As the server writes it. @param {Step} step @returns {WrittenStep} */
export const writeStep = ({ move, turnedUp, slot, departures }) =>
  departures ? [move, turnedUp, slot, departures] : [move, turnedUp, slot];

/**
 * The line after a move or an `undo`, or null if the cards that are known do not allow it.
 * @param {Rules} rules @param {Line} line @param {Play} play
 * @returns {Line | null}
 */
export function advance(rules, line, { move, automatic }) {
  const { view, steps } = line;
  if (move === "undo") return steps.length ? previous(rules, line) : null;
  if (family.refusal(rules, view, move)) return null;
  const { view: next, ...effects } = family.make(rules, view, move);
  return { view: next, steps: [...steps, { move, automatic, ...effects }] };
}

/** A line without its last step. @param {Rules} rules @param {Line} line @returns {Line} */
export function previous(rules, { view, steps }) {
  return { view: family.takeBack(rules, view, steps[steps.length - 1]), steps: steps.slice(0, -1) };
}

/** Whether two lines of one game have the same moves. @param {Line} one @param {Line} other */
export const isSameLine = (one, other) =>
  one.steps.length === other.steps.length &&
  one.steps.every(({ move }, index) => move === other.steps[index].move);
