// Every view of a replay, to be looked up by move or by time.

import { family } from "../play/family.js";

/** @import {Rules} from "../play/family.js" */
/** @import {View} from "../play/notation.js" */

/**
 * @typedef {object} Replay As the API gives it.
 * @property {View} start
 * @property {string[]} moves Undos included.
 * @property {Record<number, string[]>} turned_up
 * @property {number[] | null} [times_ms] A solver's line has none.
 */

const UNTIMED_GAP_MS = 900;

/** The three lists share an index: 0 is the deal, and `seq` is the state after that move. */
export class Timeline {
  /** @param {Rules} rules @param {Replay} replay */
  constructor(rules, { start, moves, turned_up, times_ms }) {
    this.timed = Boolean(times_ms);
    this.moves = ["", ...moves];
    this.times = [0, ...(times_ms ?? moves.map((_, at) => (at + 1) * UNTIMED_GAP_MS))];
    this.views = [start];
    const standing = [start];
    moves.forEach((move, at) => {
      if (move === "undo") standing.pop();
      else standing.push(family.afterShowing(rules, this.views[at], move, turned_up[at + 1] ?? []));
      this.views.push(standing[standing.length - 1]);
    });
  }

  /** The `seq` of the last move. */
  get last() {
    return this.moves.length - 1;
  }

  /** The time of the last move. */
  get duration() {
    return this.times[this.last];
  }

  /** How many moves had been made by a time on the game's clock. @param {number} ms */
  seqAt(ms) {
    return Math.max(
      0,
      this.times.findLastIndex((time) => time <= ms),
    );
  }
}
