// One step of a lesson as it is played: which move is awaited, and what to say about any other.

import { family } from "../play/family.js";
import { _ } from "../web/language.js";

/** @import {Rules} from "../play/family.js" */
/** @import {View} from "../play/notation.js" */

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
    if (!this.awaited) return "";
    return this.awaited === "undo" ? _("Press Undo.") : family.instruction(this.view, this.awaited);
  }

  /** Where that move's cards are, for a player who cannot see them lit. */
  get directions() {
    const key = { deal: "D", undo: "U" }[this.awaited ?? ""];
    return key
      ? _("Its key is %(key)s.", { key })
      : family.directions(this.#rules, this.awaited ?? "");
  }

  /**
   * Plays a move if it is the awaited one.
   * @param {string} move
   * @returns {string | null} Or else why it was not played.
   */
  play(move) {
    const rename = family.rename?.(this.view, move, this.awaited ?? "");
    if (rename) this.#script = this.#script.map(([each, words]) => [rename(each), words]);
    if (move !== this.awaited) {
      if (move === "undo") return _("There is no need to undo here.");
      if (move === "redo") return _("There is no need to redo here.");
      const reason = family.refusal(this.#rules, this.view, move);
      return reason
        ? _("Not quite. %(reason)s.", { reason })
        : _("That move is allowed, but this step needs another.");
    }
    this.#script = this.#script.slice(1);
    if (move === "undo") {
      this.view = this.#earlier.pop() ?? this.view;
    } else {
      this.#earlier.push(this.view);
      this.view = family.make(this.#rules, this.view, move).view;
    }
    return null;
  }
}
