// Stands in for the server in a game on a deal that was fetched ahead. It answers the table as the
// socket would, and shows it no more cards than the server would.

import { family } from "../play/family.js";
import { advance, writeStep } from "../play/line.js";
import { _ } from "../web/language.js";

/** @import {Rules} from "../play/family.js" */
/** @import {Line} from "../play/line.js" */
/** @import {ClientMessage, ServerMessage, State} from "../play/messages.js" */
/** @import {HeldDeal} from "./device.js" */

const MOST_MOVES = 10_000;

export class Referee {
  #rules;
  #deal;
  /** @type {Line} */ #line;
  #score;

  /** @param {Rules} rules @param {HeldDeal} deal It is changed as the game goes on. */
  constructor(rules, deal) {
    this.#rules = rules;
    this.#deal = deal;
    this.#line = { view: deal.position, steps: [] };
    this.#score = family.scoreOf(rules, deal.position);
    for (const [move] of deal.log) this.#play(move);
  }

  /** @param {ClientMessage} message @param {number} now @returns {ServerMessage} */
  answer(message, now) {
    if (message.type === "move") return this.#judge(message.seq, message.move, now);
    if (message.type === "resign") this.#deal.endedMs ??= this.#elapsed(now);
    return this.#state(now);
  }

  /** @param {string} move */
  #play(move) {
    const line = advance(this.#rules, this.#line, { move });
    this.#line = line ?? this.#line;
    this.#score = Math.max(this.#score, family.scoreOf(this.#rules, this.#line.view));
    return line !== null;
  }

  /** @param {number} seq @param {string} move @param {number} now @returns {ServerMessage} */
  #judge(seq, move, now) {
    const deal = this.#deal;
    const { log } = deal;
    if (log[seq - 1]?.[0] === move) return { type: "ack", seq, status: "playing" };
    if (deal.endedMs !== undefined)
      return { type: "reject", seq, reason: "not_playing", detail: _("The game is over.") };
    if (seq !== log.length + 1) return { type: "reject", seq, reason: "stale", detail: "" };
    if (!this.#play(move))
      return { type: "reject", seq, reason: "illegal", detail: _("That move cannot be played.") };
    deal.startedAt ??= now;
    log.push([move, this.#elapsed(now)]);
    deal.won = family.isWon(this.#line.view);
    if (deal.won || log.length === MOST_MOVES) deal.endedMs = this.#elapsed(now);
    return { ...this.#state(now), type: "ack" };
  }

  /** It never runs back, whatever is done to the device's clock. @param {number} now */
  #elapsed(now) {
    const { startedAt = now, endedMs, log } = this.#deal;
    return Math.max(endedMs ?? now - startedAt, log.at(-1)?.[1] ?? 0);
  }

  /** @param {number} now @returns {State} */
  #state(now) {
    const { log, won, endedMs } = this.#deal;
    return {
      ...NO_GAME,
      seq: log.length,
      status: endedMs === undefined ? "playing" : won ? "won" : "ended",
      ...family.conceal(this.#rules, this.#line),
      steps: this.#line.steps.map(writeStep),
      score: this.#score,
      elapsed_ms: this.#elapsed(now),
    };
  }
}

/** @type {State} */
export const NO_GAME = {
  type: "state",
  seq: 0,
  status: "waiting",
  view: null,
  score: 0,
  score_ms: 0,
  score_moves: 0,
  undoable: 0,
  clean: true,
  hinted: false,
  held: false,
  elapsed_ms: 0,
  paused_ms: 0,
  starts_in_ms: null,
  closes_in_ms: null,
};
