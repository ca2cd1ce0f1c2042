// A board that shows any moment of a replay. It has no clock, so several can share one.

import { Board } from "../play/board.js";
import { family } from "../play/family.js";
import { Timeline } from "./timeline.js";

/** @import {Rules} from "../play/family.js" */
/** @import {Replay} from "./timeline.js" */

// Cards that flew across a longer jump would show moves that nobody made.
const MOST_ANIMATED = 3;

/** Sends `change` whenever it shows another moment. */
export class Player extends EventTarget {
  seq = 0;

  /** @param {HTMLElement} element Sized by its own styles. @param {Rules} rules @param {Replay} replay */
  constructor(element, rules, replay) {
    super();
    this.board = new Board(element, rules);
    this.timeline = new Timeline(rules, replay);
    this.#show(0, false);
  }

  get view() {
    return this.timeline.views[this.seq];
  }

  get score() {
    return family.scoreOf(this.board.rules, this.view);
  }

  /** Shows the table after so many moves, or as near as there is. @param {number} seq */
  showMove(seq) {
    const within = Math.max(0, Math.min(seq, this.timeline.last));
    if (within !== this.seq) this.#show(within, Math.abs(within - this.seq) <= MOST_ANIMATED);
  }

  /** Shows the table at a time on the game's clock. Cheap enough for every frame. @param {number} ms */
  showTime(ms) {
    this.showMove(this.timeline.seqAt(ms));
  }

  /** Changes to another line of play in the same game. @param {Timeline} timeline @param {number} seq */
  load(timeline, seq) {
    this.timeline = timeline;
    this.#show(seq, false);
  }

  /** @param {number} seq @param {boolean} animate */
  #show(seq, animate) {
    this.seq = seq;
    this.board.show(this.view, { animate });
    this.dispatchEvent(new Event("change"));
  }
}
