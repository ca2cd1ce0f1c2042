// One game: what the server has confirmed, with the player's unanswered moves drawn on top.

import { cardsUp } from "./notation.js";
import { Outbox } from "./outbox.js";
import { after, isStuck, refusal } from "./rules.js";

/** @import {Ack, ClientMessage, SocketEvent, State} from "./messages.js" */
/** @import {View} from "./notation.js" */
/** @import {Queued} from "./outbox.js" */
/** @import {Rules} from "./rules.js" */
/** @typedef {"connecting" | State["status"]} Status */

/**
 * @typedef {object} Line A position, and as much of the way to it as this page has seen.
 * @property {View} view
 * @property {number} standing How many moves can be undone.
 * @property {Line} [before]
 * @property {boolean} [blind] A move could not be predicted, so `view` is out of date.
 */

/** @param {Rules} rules @param {Line} line @param {string} move @returns {Line} */
function step(rules, line, move) {
  const { view, standing } = line;
  if (move === "undo") return line.before ?? { view, standing: standing - 1, blind: true };
  const blind = line.blind || refusal(rules, view, move) !== null;
  return {
    view: blind ? view : after(rules, view, move),
    standing: standing + 1,
    before: line,
    blind,
  };
}

/** Cards that went back into the stock are still known, so a second pass waits for nothing.
 * @param {View} view @param {View} predicted */
const withKnownStock = (view, predicted) =>
  view.stock.length === predicted.stock.length ? { ...view, stock: predicted.stock } : view;

export class Game {
  /** @type {Line | null} */ #confirmed = null;
  /** @type {Line | null} */ #predicted = null;
  /** @type {Status} */ #status = "connecting";
  #confirmedScore = 0;
  confirmedSeq = 0;
  score = 0;

  /**
   * @param {{rules: Rules, allows_undo: boolean}} setup
   * @param {(message: ClientMessage) => void} send
   * @param {Queued[]} queued Moves left unanswered by an earlier visit.
   */
  constructor({ rules, allows_undo }, send, queued = []) {
    this.rules = rules;
    this.allowsUndo = allows_undo;
    this.outbox = new Outbox(send, queued);
  }

  get view() {
    return this.#predicted?.view ?? null;
  }

  /** The number of the last move, answered or not. */
  get seq() {
    return Math.max(this.confirmedSeq, this.outbox.moves.at(-1)?.seq ?? 0);
  }

  get inPlay() {
    return this.#status === "playing" || this.#status === "stuck";
  }

  get isOver() {
    return this.#status === "won" || this.#status === "ended";
  }

  /** Only the server says `won`, but `stuck` is known at once. @returns {Status} */
  get status() {
    const line = this.#predicted;
    if (!line || !this.inPlay) return this.#status;
    return !line.blind && isStuck(this.rules, line.view) ? "stuck" : "playing";
  }

  get canUndo() {
    return this.refusal("undo") === null;
  }

  /** Why a move cannot be played now, or null. @param {string} move */
  refusal(move) {
    const line = this.#predicted;
    if (!line || !this.inPlay)
      return this.isOver ? "This game is over" : "The game has not started";
    if (move !== "undo") {
      return line.blind ? "Waiting for the server to undo" : refusal(this.rules, line.view, move);
    }
    if (!this.allowsUndo) return "Undo is off in this game";
    if (cardsUp(line.view) === 52 * this.rules.decks) return "The game is won";
    return line.standing ? null : "There is nothing to undo";
  }

  /** Plays a move that has no refusal. @param {string} move */
  play(move) {
    this.outbox.add({ seq: this.seq + 1, move });
    this.#advance(move);
  }

  /** False for a message that is not about the game's moves. @param {SocketEvent} message */
  receive(message) {
    if (message.type === "state") this.#adopt(message);
    else if (message.type === "ack") this.#confirm(message);
    else if (message.type === "reject") this.outbox.rejected(message);
    else return false;
    if (this.isOver) this.outbox.clear();
    else if (message.type === "state") this.outbox.resume();
    this.#predict();
    return true;
  }

  /** @param {State} state */
  #adopt({ seq, status, view, undoable, score }) {
    const known = seq === this.confirmedSeq ? this.#confirmed : null;
    this.#confirmed = view && {
      view: known ? withKnownStock(view, known.view) : view,
      standing: undoable,
      before: known?.before,
    };
    this.confirmedSeq = seq;
    this.#status = status;
    this.#confirmedScore = score;
  }

  /** @param {Ack} ack */
  #confirm({ seq, status, view }) {
    const move = this.outbox.acknowledged(seq);
    if (seq <= this.confirmedSeq) return; // A resent move that the last `state` already held.
    if (!move || !this.#confirmed || seq !== this.confirmedSeq + 1) return this.outbox.startOver();
    const line = step(this.rules, this.#confirmed, move);
    this.#confirmed = view
      ? { ...line, view: withKnownStock(view, line.view), blind: false }
      : line;
    this.confirmedSeq = seq;
    this.#status = status;
    this.#confirmedScore = Math.max(this.#confirmedScore, cardsUp(this.#confirmed.view));
  }

  #predict() {
    this.#predicted = this.#confirmed;
    this.score = this.#confirmedScore;
    for (const { seq, move } of this.outbox.moves) if (seq > this.confirmedSeq) this.#advance(move);
  }

  /** @param {string} move */
  #advance(move) {
    if (!this.#predicted) return;
    this.#predicted = step(this.rules, this.#predicted, move);
    this.score = Math.max(this.score, cardsUp(this.#predicted.view));
  }
}
