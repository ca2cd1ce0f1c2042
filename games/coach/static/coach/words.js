// The coach's answers as sentences. None claims more than was proved, or could be seen.

import { family } from "../play/family.js";
import { HIDDEN } from "../play/notation.js";
import { written } from "../web/duration.js";

/** @import {Hint} from "../play/messages.js" */
/** @import {View} from "../play/notation.js" */
/** @import {Replay, Timeline} from "../replays/timeline.js" */

/**
 * @typedef {object} TurningPoint As in games/coach/answers.py, and so is the next.
 * @property {number} seq
 * @property {"mistake" | "luck"} kind
 * @property {number} before
 * @property {number} after
 * @property {string | null} reason
 * @property {string | null} better
 * @property {string | null} advice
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
 * @property {{seq: number, chance: number}[]} chances
 * @property {TurningPoint[] | null} turning_points
 */

/** @typedef {{each: number[], most: number}} Scores A game's score by `seq`, and that of a win. */

const SLIM_CHANCE = 0.15;

/** @param {number} count */
export const counted = (count) => (count === 1 ? "1 move" : `${count} moves`);

/** @param {number} chance */
export const percent = (chance) => `${Math.round(chance * 100)}%`;

/** @param {(string | false | null | undefined)[]} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** @param {Hint} hint @param {View} view */
export function hintWords(hint, view) {
  const { searching, result, move, unproved_move, undos, exact, lost_from_start } = hint;
  if (move) return `Still winnable: ${family.advice(view, move)}.`;
  if (unproved_move) return `Best in view, not proved: ${family.advice(view, unproved_move)}.`;
  if (result !== "lost")
    return searching
      ? "Looking for a move…"
      : "Not sure. No move in view helps, but the game is not proved lost.";
  if (lost_from_start) return "This deal could never be won.";
  const lost = "This position cannot be won.";
  if (searching) return `${lost} Looking for the last one that could…`;
  if (undos === null) return `${lost} No earlier one was proved winnable.`;
  return `${lost} ${exact ? "The last one that could was" : "A win was still possible"} ${counted(undos)} ago.`;
}

/** What stands behind a hint. @param {Hint} hint */
export function hintGrounds({ reason, rests_on_hidden }) {
  return sentences(reason, rests_on_hidden && "This rests on hidden cards.");
}

/** The chances were estimated from the cards seen. Once a loss is proved there is none.
 * @param {Review} review @returns {Review} */
export function withProofs(review) {
  const { lost_at, chances, turning_points } = review;
  /** @param {number} seq @param {number} chance */
  const left = (seq, chance) => (lost_at !== null && seq >= lost_at ? 0 : chance);
  return {
    ...review,
    chances: chances.map(({ seq, chance }) => ({ seq, chance: left(seq, chance) })),
    turning_points:
      turning_points &&
      turning_points.map((point) => ({ ...point, after: left(point.seq, point.after) })),
  };
}

/** The one that a review opens at: the losing move, the worst mistake, or the worst luck.
 * @param {Review} review */
export function mainPoint({ turning_points, losing_move }) {
  const points = [...(turning_points ?? [])];
  points.sort((one, other) => other.before - other.after - (one.before - one.after));
  return (
    points.find(({ seq }) => seq === losing_move) ??
    points.find(({ kind }) => kind === "mistake") ??
    points.at(0)
  );
}

/** @param {TurningPoint} point */
export const pointName = ({ kind, seq }) =>
  `${kind === "mistake" ? "A mistake" : "Bad luck"} at move ${seq}`;

/** @param {TurningPoint} point @param {Timeline} played @param {boolean} loses It is proved to. */
export function pointWords({ seq, kind, before, after, reason, advice }, played, loses) {
  const move = played.moves[seq];
  const luck = loses
    ? "That lost the game, though no clearly better move could be seen."
    : "The new cards fell badly, and no clearly better move could be seen.";
  return sentences(
    move === "deal"
      ? "The move was a deal from the stock."
      : `The move was the ${family.caption(played.views[seq - 1], move)}.`,
    reason,
    kind === "luck" ? luck : (advice ?? "A better move could be seen."),
    after < before && `The chance fell from ${percent(before)} to ${percent(after)}.`,
  );
}

/**
 * A heading, and what stands behind it. A heading names a move only if that move was judged.
 * @param {Review} review @param {boolean} beaten It was a race, and a rival finished ahead.
 * @returns {[string, string]}
 */
export function reviewWords(review, beaten) {
  const { result, winnable_at, lost_at, losing_move, turning_points, chances } = review;
  const point = mainPoint(review);
  if (result === "won" && winnable_at === null)
    return beaten ? ["A win, but a rival was faster", ""] : ["A win", ""];
  if (result === "won")
    return beaten
      ? [
          "Behind, but still winnable",
          "A rival was ahead when this game ended, with a win still in it.",
        ]
      : ["Still winnable", "The game was ended, but not lost."];
  if (lost_at === 0) return ["Lost from the deal", "No play could have won it."];
  if (losing_move !== null && point?.kind !== "luck")
    return [`Move ${losing_move} lost the game${point ? ": a mistake" : ""}`, ""];
  if (point && losing_move !== null) return [pointName(point), ""];
  const proved = sentences(beaten && "A rival was ahead when this game ended.", rangeWords(review));
  if (point) return [pointName(point), proved];
  if (!turning_points || !chances.length) return ["Not sure", proved];
  if (chances.some(({ chance }) => chance >= SLIM_CHANCE))
    return ["No one move to blame", `No move cost much of the chance by itself. ${proved}`];
  // A chance that is always slim cannot fall, so it clears no move either.
  return ["Not sure", `From the cards seen, the chance was slim all along. ${proved}`];
}

/** What is proved, and what is not, where no one move is proved to lose. @param {Review} review */
function rangeWords({ searching, winnable_at, lost_at }) {
  const could =
    winnable_at !== null &&
    `A win was possible ${winnable_at ? `after move ${winnable_at}` : "from the deal"}.`;
  const solver = `The solver ${searching ? "has not yet decided" : "could not decide"}`;
  if (lost_at === null) return sentences(could, `${solver} whether a win was left at the end.`);
  return sentences(
    could,
    `No win was left after move ${lost_at}.`,
    `${solver} which move lost it.`,
  );
}

/** @param {Scores} scores */
export function scoreWords({ each, most }) {
  const best = Math.max(...each);
  const seq = each.indexOf(best);
  return `The best score was ${best} of ${most}, ${seq ? `after move ${seq}` : "at the deal"}.`;
}

/** Where a racer's time went. @param {Timeline} played */
export function timeWords({ moves, times, last, duration }) {
  const gaps = times.map((time, seq) => time - (times[seq - 1] ?? time));
  /** @type {number[]} */
  const standing = [];
  let undone = 0;
  for (let seq = 1; seq <= last; seq++) {
    if (moves[seq] === "undo") undone += gaps[seq] + (standing.pop() ?? 0);
    else standing.push(gaps[seq]);
  }
  const longest = gaps.reduce((one, other) => Math.max(one, other));
  const clock = (/** @type {number} */ ms) => written(Math.floor(ms / 1000));
  return sentences(
    undone >= 1000 && `Of ${clock(duration)}, ${clock(undone)} went on moves that were undone.`,
    longest >= 1000 &&
      `The longest pause was ${clock(longest)}, before move ${gaps.indexOf(longest)}.`,
  );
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

/** @param {number} seq The move after which the line starts. @param {Timeline} line */
export function winWords(seq, { views, moves, last }) {
  const from = seq ? `After move ${seq}` : "From the deal";
  const isHiding = JSON.stringify(views[0]).includes(HIDDEN);
  return sentences(
    `${from}, ${family.advice(views[0], moves[1])}, and win in ${counted(last)}.`,
    isHiding && "The solver sees hidden cards, which a player cannot.",
  );
}
