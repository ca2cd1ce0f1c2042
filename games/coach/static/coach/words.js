// The coach's answers as sentences. None claims more than was proved.

import { moveCaption } from "../play/names.js";

/** @import {View} from "../play/notation.js" */
/** @import {Replay} from "../replays/timeline.js" */

/**
 * @typedef {object} Hint As in games/coach/answers.py, and so is Review.
 * @property {boolean} searching
 * @property {"won" | "lost" | "unknown"} result
 * @property {number} seq
 * @property {string | null} move
 * @property {number | null} undos
 * @property {boolean} exact
 * @property {boolean} lost_from_start
 */

/**
 * @typedef {object} Review
 * @property {boolean} searching
 * @property {Hint["result"]} result
 * @property {number | null} winnable_at
 * @property {number | null} lost_at
 * @property {number | null} losing_move
 * @property {Replay | null} line
 * @property {number} moves
 * @property {number | null} standing_moves
 * @property {number | null} solver_moves
 */

/** @param {number} count */
export const counted = (count) => (count === 1 ? "1 move" : `${count} moves`);

/** A move that is still to be made. @param {View} view @param {string} move */
export function advice(view, move) {
  if (move !== "deal") return `move the ${moveCaption(view, move)}`;
  return view.stock.length ? "deal from the stock" : "turn the waste over";
}

/** @param {Hint} hint @param {View} view */
export function hintWords({ searching, result, move, undos, exact, lost_from_start }, view) {
  if (move) return `Still winnable: ${advice(view, move)}.`;
  if (result !== "lost")
    return searching
      ? "Looking for a win…"
      : "Not sure. The search found no win, and no proof that there is none.";
  if (lost_from_start) return "This deal could never be won.";
  const lost = "This position cannot be won.";
  if (searching) return `${lost} Looking for the last one that could…`;
  if (undos === null) return `${lost} No earlier one was proved winnable.`;
  return `${lost} ${exact ? "The last one that could was" : "A win was still possible"} ${counted(undos)} ago.`;
}

/** A heading, and what stands behind it. @param {Review} review @returns {[string, string]} */
export function reviewWords({ result, winnable_at, lost_at, losing_move }) {
  if (result === "won")
    return winnable_at === null
      ? ["A win", ""]
      : ["Still winnable", "The game was ended, but not lost."];
  if (lost_at === 0) return ["Lost from the deal", "No play could have won it."];
  if (losing_move !== null) return [`Move ${losing_move} lost the game`, ""];
  const could =
    winnable_at === null
      ? "No win was found."
      : `A win was possible ${winnable_at ? `after move ${winnable_at}` : "from the deal"}.`;
  if (lost_at === null) return ["Not sure", `${could} The search proved nothing more.`];
  return [`Lost by move ${lost_at}`, `${could} The search could not tell which move lost it.`];
}

/** @param {Review} review */
export function lengthWords({ moves, standing_moves, solver_moves }) {
  const undone =
    standing_moves !== null && standing_moves < moves
      ? ` (${standing_moves} leaving out undos)`
      : "";
  const solver = solver_moves === null ? "" : `; the solver wins the deal in ${solver_moves}`;
  return `In all, this game took ${counted(moves)}${undone}${solver}.`;
}
