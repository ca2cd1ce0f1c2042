// Every view of a replay, to be looked up by move or by time.

import { indexOf, parseMove } from "../play/notation.js";
import { after } from "../play/rules.js";

/** @import {View} from "../play/notation.js" */
/** @import {Rules} from "../play/rules.js" */

/**
 * @typedef {object} Replay As the API gives it.
 * @property {View} start
 * @property {string[]} moves Undos included.
 * @property {Record<number, string[]>} turned_up
 * @property {number[] | null} [times_ms] A solver's line has none.
 */

const UNTIMED_GAP_MS = 900;

/** Names the cards that a move has just turned up. @param {View} view @param {string} text @param {string[]} cards */
function withTurnedUp(view, text, cards) {
  const move = parseMove(text);
  if (!move && view.waste.length)
    return { ...view, waste: [...view.waste.slice(0, -cards.length), ...cards] };
  const first = move ? indexOf(move.from) : 0;
  const tableau = view.tableau.map((pile, at) =>
    cards[at - first] ? [...pile.slice(0, -1), cards[at - first]] : pile,
  );
  return { ...view, tableau };
}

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
      else {
        const next = after(rules, this.views[at], move);
        const cards = turned_up[at + 1];
        standing.push(cards ? withTurnedUp(next, move, cards) : next);
      }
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
