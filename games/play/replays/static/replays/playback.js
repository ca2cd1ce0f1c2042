// Plays a replay by itself, in the player's own rhythm but without the long thoughts.

/** @import {Player} from "./player.js" */

const SHORTEST_GAP_MS = 120;
const LONGEST_GAP_MS = 1500;

/** Sends `change` when it starts or stops. */
export class Playback extends EventTarget {
  playing = false;
  speed = 1;
  #timer = 0;

  /** @param {Player} player */
  constructor(player) {
    super();
    this.player = player;
  }

  /** From the end, it starts over. */
  play() {
    const { player } = this;
    this.#set(true);
    if (player.seq < player.timeline.last) return this.#advance();
    player.showMove(0);
    this.#wait();
  }

  pause() {
    this.#set(false);
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** Stops at a move. @param {number} seq */
  seek(seq) {
    this.pause();
    this.player.showMove(seq);
  }

  #advance() {
    this.player.showMove(this.player.seq + 1);
    this.#wait();
  }

  #wait() {
    const { seq, timeline } = this.player;
    if (seq === timeline.last) return this.pause();
    const gap = timeline.times[seq + 1] - timeline.times[seq];
    const wait = Math.max(SHORTEST_GAP_MS, Math.min(gap, LONGEST_GAP_MS)) / this.speed;
    this.#timer = setTimeout(() => this.#advance(), wait);
  }

  /** @param {boolean} playing */
  #set(playing) {
    clearTimeout(this.#timer);
    this.playing = playing;
    this.dispatchEvent(new Event("change"));
  }
}
