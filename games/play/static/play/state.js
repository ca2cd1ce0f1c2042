// One game: what the server has confirmed, with the player's unanswered moves drawn on top.

import { _ } from "../web/language.js";
import { family } from "./family.js";
import { advance, isSameLine, readStep } from "./line.js";
import { Outbox } from "./outbox.js";

/** @import {Rules} from "./family.js" */
/** @import {Line, Play} from "./line.js" */
/** @import {Ack, ClientMessage, Reject, SocketEvent, State} from "./messages.js" */
/** @import {Queued} from "./outbox.js" */
/** @typedef {"connecting" | State["status"]} Status */

/**
 * @typedef {object} Memory What a page knows of its game that the server does not tell it again.
 * @property {number} [seq]
 * @property {Line | null} [line] As confirmed at `seq`.
 * @property {Play[][]} [undone]
 */

/** @param {State} state @returns {Line | null} */
function lineOf({ view, steps = [], seen_stock }) {
  return (
    view && {
      view: { ...view, stock: seen_stock ?? view.stock },
      steps: steps.map(readStep),
    }
  );
}

export class Game {
  /** @type {Line | null} */ #confirmed;
  /** @type {Line | null} */ #predicted = null;
  /** An unanswered move could not be predicted, so `#predicted` stops short of it. */
  #blind = false;
  /** The choices that can be played again, the next one last. @type {Play[][]} */ #undone;
  /** @type {Status} */ #status = "connecting";
  #confirmedScore = 0;
  score = 0;
  /** Called when drawn moves are taken back. @type {(reject: Reject) => void} */
  onRollback = () => {};

  /**
   * @param {{rules: Rules, allows_undo: boolean}} setup
   * @param {(message: ClientMessage) => void} send
   * @param {Queued[]} queued Moves left unanswered by an earlier visit.
   * @param {Memory} memory From an earlier visit. It counts only if the game has not moved since.
   */
  constructor({ rules, allows_undo }, send, queued = [], memory = {}) {
    this.rules = rules;
    this.allowsUndo = allows_undo;
    this.outbox = new Outbox(send, queued);
    this.confirmedSeq = memory.seq ?? 0;
    this.#confirmed = memory.line ?? null;
    this.#undone = memory.undone ?? [];
  }

  /** @returns {Memory} */
  get memory() {
    return this.isOver
      ? {}
      : { seq: this.confirmedSeq, line: this.#confirmed, undone: this.#undone };
  }

  get confirmed() {
    return { seq: this.confirmedSeq, line: this.#confirmed, score: this.#confirmedScore };
  }

  /** With the moves that the server has yet to answer. Null until the game starts. */
  get line() {
    return this.#predicted;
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
    if (!this.view || !this.inPlay) return this.#status;
    return !this.#blind && family.isStuck(this.rules, this.view) ? "stuck" : "playing";
  }

  /** Why a move, `undo` or `redo` cannot be played now, or null. @param {string} move */
  refusal(move) {
    const line = this.#predicted;
    if (!line || !this.inPlay)
      return this.isOver ? _("This game is over") : _("The game has not started");
    if (this.#blind) return _("Waiting for the server");
    if (move !== "undo" && move !== "redo") return family.refusal(this.rules, line.view, move);
    if (!this.allowsUndo) return _("Undo is off in this game");
    if (family.isWon(line.view)) return _("The game is won");
    if (move === "undo") return line.steps.length ? null : _("There is nothing to undo");
    return this.#undone.length ? null : _("There is nothing to redo");
  }

  /** Plays a move forward that has no refusal. @param {string} move */
  make(move, automatic = false) {
    this.#undone = [];
    this.#send({ move, automatic });
  }

  /** Takes back so many steps, which one `redo` plays again. @param {number} count */
  undo(count) {
    const steps = this.#predicted?.steps.slice(-count) ?? [];
    this.#undone.push(steps.map(({ move, automatic }) => ({ move, automatic })));
    steps.forEach(() => this.#send({ move: "undo" }));
  }

  /** Returns the moves that it played. */
  redo() {
    const plays = this.#undone.pop() ?? [];
    for (const play of plays) this.#send(play);
    return plays.map(({ move }) => move);
  }

  /** False for a message that is not about the game's moves. @param {SocketEvent} message */
  receive(message) {
    if (message.type === "state") this.#adopt(message);
    else if (message.type === "ack") this.#confirm(message);
    else if (message.type !== "reject") return false;
    else if (this.outbox.rejected(message)) {
      this.#undone = [];
      this.onRollback(message);
    }
    if (this.isOver) this.outbox.clear();
    else if (message.type === "state") this.outbox.resume();
    this.#predict();
    return true;
  }

  /** @param {Play} play */
  #send(play) {
    this.outbox.add({ seq: this.seq + 1, ...play });
    this.#advance(play);
  }

  /** @param {State} state */
  #adopt(state) {
    // The state may hold moves of ours whose answers were lost.
    const expected = this.outbox.moves
      .filter(({ seq }) => seq > this.confirmedSeq && seq <= state.seq)
      .reduce((line, play) => line && advance(this.rules, line, play), this.#confirmed);
    const line = lineOf(state);
    if (line && expected && isSameLine(line, expected)) {
      this.#confirmed = {
        view: family.withKnownCards(line.view, expected.view),
        steps: line.steps.map((step, at) => ({ ...step, automatic: expected.steps[at].automatic })),
      };
    } else {
      this.#confirmed = line;
      this.#undone = [];
    }
    this.confirmedSeq = state.seq;
    this.#status = state.status;
    this.#confirmedScore = state.score;
  }

  /** @param {Ack} ack */
  #confirm({ seq, status, view }) {
    const play = this.outbox.acknowledged(seq);
    if (seq <= this.confirmedSeq) return; // A resent move that the last `state` already held.
    const isNext = seq === this.confirmedSeq + 1;
    const line = play && isNext && this.#confirmed && advance(this.rules, this.#confirmed, play);
    if (!line) return this.outbox.resync();
    this.#confirmed = view ? family.withAnswer(this.rules, line, view) : line;
    this.confirmedSeq = seq;
    this.#status = status;
    this.#confirmedScore = Math.max(
      this.#confirmedScore,
      family.scoreOf(this.rules, this.#confirmed.view),
    );
  }

  #predict() {
    this.#predicted = this.#confirmed;
    this.#blind = false;
    this.score = this.#confirmedScore;
    for (const play of this.outbox.moves) if (play.seq > this.confirmedSeq) this.#advance(play);
  }

  /** @param {Play} play */
  #advance(play) {
    if (!this.#predicted || this.#blind) return;
    const line = advance(this.rules, this.#predicted, play);
    this.#blind = !line;
    this.#predicted = line ?? this.#predicted;
    this.score = Math.max(this.score, family.scoreOf(this.rules, this.#predicted.view));
  }
}
