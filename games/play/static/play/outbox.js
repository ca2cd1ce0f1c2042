// Moves that the server has not yet acknowledged, and when to send them again.

/** @import {Play} from "./line.js" */
/** @import {ClientMessage, Reject} from "./messages.js" */
/** @typedef {Play & {seq: number}} Queued */

export class Outbox {
  #send;
  #open = false;
  // Moves are answered in order, so counting tells which answers belong to a batch given up on.
  #unanswered = 0;
  #givenUp = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #retry;

  /** @param {(message: ClientMessage) => void} send @param {Queued[]} moves */
  constructor(send, moves) {
    this.#send = send;
    this.moves = moves;
  }

  /** @param {Queued} queued */
  add(queued) {
    this.moves.push(queued);
    if (this.#open) this.#post(queued);
  }

  /**
   * Sends the whole queue, even moves that the server's `seq` has passed: only the server can
   * say whether those numbers went to our moves or to another tab's.
   */
  resume() {
    if (this.#open) return;
    clearTimeout(this.#retry);
    this.#open = true;
    for (const queued of this.moves) this.#post(queued);
  }

  /** The connection has gone, and with it any answers. */
  disconnected() {
    clearTimeout(this.#retry);
    this.#open = false;
    this.#unanswered = this.#givenUp = 0;
  }

  clear() {
    this.moves = [];
    this.#givenUp = this.#unanswered;
  }

  /** Drops the queue, and asks how the game really stands. */
  resync() {
    this.clear();
    this.#send({ type: "sync" });
  }

  /** The move that an `ack` is for, unless it was given up on. @param {number} seq */
  acknowledged(seq) {
    if (this.#answered() || this.moves[0]?.seq !== seq) return undefined;
    return this.moves.shift();
  }

  /** Says whether the queue has been dropped. @param {Reject} reject */
  rejected(reject) {
    if (reject.seq === null || this.#answered()) return false;
    if (reject.reason === "too_fast") {
      this.#open = false;
      this.#givenUp = this.#unanswered;
      this.#retry = setTimeout(() => this.resume(), reject.retry_ms);
    } else this.resync();
    return reject.reason !== "too_fast";
  }

  /** Counts an answer, and says whether its move had been given up on. */
  #answered() {
    this.#unanswered = Math.max(0, this.#unanswered - 1);
    if (!this.#givenUp) return false;
    this.#givenUp--;
    return true;
  }

  /** @param {Queued} queued */
  #post({ seq, move }) {
    this.#unanswered++;
    this.#send({ type: "move", seq, move });
  }
}
