// The coach's answers as sentences. None claims more than was proved, or could be seen.

import { family } from "../play/family.js";
import { HIDDEN, theCard } from "../play/notation.js";
import { written } from "../web/duration.js";
import { _, language, ngettext } from "../web/language.js";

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

/** @param {number} chance */
export const percent = (chance) => chance.toLocaleString(language, { style: "percent" });

/** @param {(string | false | null | undefined)[]} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** @param {Hint} hint @param {View} view */
export function hintWords(hint, view) {
  const { searching, result, move, unproved_move, undos, exact, lost_from_start } = hint;
  if (move) return _("Still winnable: %(advice)s.", { advice: family.advice(view, move) });
  if (unproved_move)
    return _("Best in view, not proved: %(advice)s.", {
      advice: family.advice(view, unproved_move),
    });
  if (result !== "lost")
    return searching
      ? _("Looking for a move…")
      : _("Not sure. No move in view helps, but the game is not proved lost.");
  if (lost_from_start) return _("This deal could never be won.");
  const lost = _("This position cannot be won.");
  if (searching) return sentences(lost, _("Looking for the last one that could…"));
  if (undos === null) return sentences(lost, _("No earlier one was proved winnable."));
  return sentences(
    lost,
    exact
      ? ngettext(
          "The last one that could was %(count)s move ago.",
          "The last one that could was %(count)s moves ago.",
          undos,
        )
      : ngettext(
          "A win was still possible %(count)s move ago.",
          "A win was still possible %(count)s moves ago.",
          undos,
        ),
  );
}

/** What stands behind a hint. @param {Hint} hint */
export function hintGrounds({ reason, rests_on_hidden }) {
  return sentences(reason, rests_on_hidden && _("This rests on hidden cards."));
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
  kind === "mistake"
    ? _("A mistake at move %(seq)s", { seq })
    : _("Bad luck at move %(seq)s", { seq });

/** @param {TurningPoint} point @param {Timeline} played @param {boolean} loses It is proved to. */
export function pointWords({ seq, kind, before, after, reason, advice }, played, loses) {
  const move = played.moves[seq];
  const luck = loses
    ? _("That lost the game, though no clearly better move could be seen.")
    : _("The new cards fell badly, and no clearly better move could be seen.");
  return sentences(
    move === "deal"
      ? _("The move was a deal from the stock.")
      : _("The move was %(move)s.", { move: family.caption(played.views[seq - 1], move, theCard) }),
    reason,
    kind === "luck" ? luck : (advice ?? _("A better move could be seen.")),
    after < before &&
      _("The chance fell from %(before)s to %(after)s.", {
        before: percent(before),
        after: percent(after),
      }),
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
    return beaten ? [_("A win, but a rival was faster"), ""] : [_("A win"), ""];
  if (result === "won")
    return beaten
      ? [
          _("Behind, but still winnable"),
          _("A rival was ahead when this game ended, with a win still in it."),
        ]
      : [_("Still winnable"), _("The game was ended, but not lost.")];
  if (lost_at === 0) return [_("Lost from the deal"), _("No play could have won it.")];
  if (losing_move !== null && point?.kind !== "luck")
    return [
      point
        ? _("Move %(seq)s lost the game: a mistake", { seq: losing_move })
        : _("Move %(seq)s lost the game", { seq: losing_move }),
      "",
    ];
  if (point && losing_move !== null) return [pointName(point), ""];
  const proved = sentences(
    beaten && _("A rival was ahead when this game ended."),
    rangeWords(review),
  );
  if (point) return [pointName(point), proved];
  if (!turning_points || !chances.length) return [_("Not sure"), proved];
  if (chances.some(({ chance }) => chance >= SLIM_CHANCE))
    return [
      _("No one move to blame"),
      sentences(_("No move cost much of the chance by itself."), proved),
    ];
  // A chance that is always slim cannot fall, so it clears no move either.
  return [
    _("Not sure"),
    sentences(_("From the cards seen, the chance was slim all along."), proved),
  ];
}

/** What is proved, and what is not, where no one move is proved to lose. @param {Review} review */
function rangeWords({ searching, winnable_at, lost_at }) {
  const could =
    winnable_at !== null &&
    (winnable_at
      ? _("A win was possible after move %(seq)s.", { seq: winnable_at })
      : _("A win was possible from the deal."));
  if (lost_at === null)
    return sentences(
      could,
      searching
        ? _("The solver has not yet decided whether a win was left at the end.")
        : _("The solver could not decide whether a win was left at the end."),
    );
  return sentences(
    could,
    _("No win was left after move %(seq)s.", { seq: lost_at }),
    searching
      ? _("The solver has not yet decided which move lost it.")
      : _("The solver could not decide which move lost it."),
  );
}

/** @param {Scores} scores */
export function scoreWords({ each, most }) {
  const best = Math.max(...each);
  const seq = each.indexOf(best);
  return seq
    ? _("The best score was %(best)s of %(most)s, after move %(seq)s.", { best, most, seq })
    : _("The best score was %(best)s of %(most)s, at the deal.", { best, most });
}

/** Where a racer's time went. @param {Timeline} played @param {number} endMs When the game ended. */
export function timeWords({ moves, times, last, duration }, endMs) {
  const gaps = times.map((time, seq) => time - (times[seq - 1] ?? time));
  /** @type {number[]} */
  const standing = [];
  let undone = 0;
  for (let seq = 1; seq <= last; seq++) {
    if (moves[seq] === "undo") undone += gaps[seq] + (standing.pop() ?? 0);
    else standing.push(gaps[seq]);
  }
  const longest = gaps.reduce((one, other) => Math.max(one, other));
  const atEnd = endMs - duration;
  const clock = (/** @type {number} */ ms) => written(Math.floor(ms / 1000));
  return sentences(
    undone >= 1000 &&
      _("Of %(all)s, %(undone)s went on moves that were undone.", {
        all: clock(Math.max(duration, endMs)),
        undone: clock(undone),
      }),
    Math.max(longest, atEnd) >= 1000 &&
      (atEnd > longest
        ? _("The longest pause was %(pause)s, after the last move.", { pause: clock(atEnd) })
        : _("The longest pause was %(pause)s, before move %(seq)s.", {
            pause: clock(longest),
            seq: gaps.indexOf(longest),
          })),
  );
}

/** @param {Review} review */
export function lengthWords({ moves, standing_moves, solver_moves }) {
  const took =
    standing_moves !== null && standing_moves < moves
      ? _("In all, this game took %(moves)s moves (%(standing)s leaving out undos).", {
          moves,
          standing: standing_moves,
        })
      : ngettext(
          "In all, this game took %(count)s move.",
          "In all, this game took %(count)s moves.",
          moves,
        );
  return sentences(
    took,
    solver_moves !== null && _("The solver wins the deal in %(moves)s.", { moves: solver_moves }),
  );
}

/** @param {number} seq The move after which the line starts. @param {Timeline} line */
export function winWords(seq, { views, moves, last }) {
  const values = { seq, advice: family.advice(views[0], moves[1]) };
  const isHiding = JSON.stringify(views[0]).includes(HIDDEN);
  return sentences(
    seq
      ? ngettext(
          "After move %(seq)s, %(advice)s, and win in %(count)s move.",
          "After move %(seq)s, %(advice)s, and win in %(count)s moves.",
          last,
          values,
        )
      : ngettext(
          "From the deal, %(advice)s, and win in %(count)s move.",
          "From the deal, %(advice)s, and win in %(count)s moves.",
          last,
          values,
        ),
    isHiding && _("The solver sees hidden cards, which a player cannot."),
  );
}
