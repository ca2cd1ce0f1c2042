// Plays for the player what needs no thought: safe cards, and the finish.

import { broughtDown, safeMove } from "./autoplay.js";
import { finishingMoves } from "./finish.js";
import { settings } from "./settings.js";
import { recall, remember } from "./storage.js";

/** @import {View} from "./notation.js" */
/** @import {Game} from "./state.js" */

export class Dealer {
  /** Safe cards follow a move forward made in this tab; never an undo, a reload or another tab. */
  awake = false;
  #game;
  #key;
  /** @type {string[]} */ #kept;

  /** @param {Game} game @param {string} id */
  constructor(game, id) {
    this.#game = game;
    this.#key = `kept:${id}`;
    this.#kept = recall(this.#key, []);
  }

  /** Notes the cards that came back down, which are the player's own from then on.
   * @param {View} before @param {View} now */
  watch(before, now) {
    const down = broughtDown(before, now);
    if (!down.length) return;
    this.#kept = [...new Set([...this.#kept, ...down])];
    remember(this.#key, this.#kept);
  }

  forget() {
    remember(this.#key, []);
  }

  /** Plays all that it can at once, so that no setting or device makes anyone faster. */
  play() {
    const game = this.#game;
    while (game.view) {
      const finish = finishingMoves(game.view);
      const safe = this.awake && settings.autoplay && safeMove(game.rules, game.view, this.#kept);
      const moves = finish ?? (safe ? [safe] : []);
      if (!moves.length || game.refusal(moves[0])) return;
      for (const move of moves) game.play(move);
    }
  }
}
