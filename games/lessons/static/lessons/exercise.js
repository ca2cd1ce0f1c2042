// One step of a lesson as it is played: which move is awaited, and what to say about any other.

import { cardName, pileName } from "../play/names.js";
import { cardsOf, isTableau, parseMove, writeMove } from "../play/notation.js";
import { after, refusal } from "../play/rules.js";

/** @import {View} from "../play/notation.js" */
/** @import {Rules} from "../play/rules.js" */

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {View} position
 * @property {string[][]} script Each move, with the words to show while it is awaited.
 * @property {string} result
 */

export class Exercise {
  #rules;
  #script;
  /** @type {View[]} */ #earlier = [];

  /** @param {Rules} rules @param {Step} step */
  constructor(rules, step) {
    this.#rules = rules;
    this.#script = step.script;
    this.step = step;
    this.view = step.position;
  }

  /** Undefined once the step is done. @returns {string | undefined} */
  get awaited() {
    return this.#script[0]?.[0];
  }

  get words() {
    return this.#script[0]?.[1] ?? this.step.result;
  }

  /** The awaited move, as a sentence. */
  get instruction() {
    const move = parseMove(this.awaited ?? "");
    if (!move) return { deal: "Tap the stock.", undo: "Press Undo." }[this.awaited ?? ""] ?? "";
    const card = `the ${cardName(cardsOf(this.view, move.from).at(-move.count) ?? "")}`;
    if (move.to === "f") return `Send ${card} up.`;
    if (move.to === "c") return `Move ${card} to an empty cell.`;
    const host = cardsOf(this.view, move.to).at(-1);
    const place = host ? `onto the ${cardName(host)}` : "to the empty pile";
    return `Move ${move.count > 1 ? `the run from ${card}` : card} ${place}.`;
  }

  /** Where that move's cards are, for a player who cannot see them lit. */
  get directions() {
    const move = parseMove(this.awaited ?? "");
    if (!move) return { deal: "Its key is D.", undo: "Its key is U." }[this.awaited ?? ""] ?? "";
    return `From ${pileName(move.from)} to ${pileName(move.to)}.`;
  }

  /**
   * Plays a move if it is the awaited one.
   * @param {string} move
   * @returns {string | null} Or else why it was not played.
   */
  play(move) {
    this.#acceptAnySpace(move);
    if (move !== this.awaited) {
      if (["undo", "redo"].includes(move)) return `There is no need to ${move} here.`;
      const reason = refusal(this.#rules, this.view, move);
      return reason
        ? `Not quite. ${reason}.`
        : "That move is allowed, but this step needs another.";
    }
    this.#script = this.#script.slice(1);
    if (move === "undo") {
      this.view = this.#earlier.pop() ?? this.view;
    } else {
      this.#earlier.push(this.view);
      this.view = after(this.#rules, this.view, move);
    }
    return null;
  }

  /** One empty pile is as good as another, so the script follows the player's choice. @param {string} text */
  #acceptAnySpace(text) {
    const [chosen, awaited] = [parseMove(text), parseMove(this.awaited ?? "")];
    if (!chosen || !awaited || writeMove({ ...chosen, to: awaited.to }) !== this.awaited) return;
    const spaces = [chosen.to, awaited.to];
    if (!spaces.every((pile) => isTableau(pile) && !cardsOf(this.view, pile).length)) return;
    const swapped = { [chosen.to]: awaited.to, [awaited.to]: chosen.to };
    this.#script = this.#script.map(([move, words]) => [
      move.replace(/t\d+/g, (pile) => swapped[pile] ?? pile),
      words,
    ]);
  }
}
