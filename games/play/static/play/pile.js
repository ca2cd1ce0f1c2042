// One pile's element: its place on the felt, its name, and how its cards are marked.

import { _, pgettext } from "../web/language.js";
import { TALL, emblem } from "./faces.js";
import { family } from "./family.js";
import { HIDDEN } from "./notation.js";

/** @import {Card} from "./card.js" */
/** @import {Layout, Rules} from "./family.js" */
/** @import {View} from "./notation.js" */

/** Writing an attribute costs a restyle even when nothing changes.
 * @param {Element} element @param {string} name @param {string} value */
function set(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

export class Pile {
  element = document.createElement("div");
  slot = document.createElement("div");
  /** @type {Card[]} */ cards = [];
  tight = false;
  /** How far above other piles it lies. */ layer = 0;
  #shown = 1;
  /** @type {string | null | undefined} */ #sign;
  #rules;
  #drawn = "";

  /** @param {Rules} rules @param {string} id @param {string} role Of its cards. */
  constructor(rules, id, role) {
    this.#rules = rules;
    this.id = id;
    this.element.className = "pile";
    this.element.dataset.pile = id;
    this.element.setAttribute("role", "group");
    this.slot.className = "slot";
    this.slot.setAttribute("role", role);
    this.slot.setAttribute(
      "aria-label",
      id === "stock" ? pgettext("the stock's button", "deal") : _("empty"),
    );
    this.#showSign(null);
    this.element.append(this.slot);
  }

  /** The playable card's element, or the empty slot. */
  get top() {
    return this.cards.at(-1)?.element ?? this.slot;
  }

  /** With neither a card nor a slot, there is nothing of it to see. */
  get isAbsent() {
    return this.#sign === null && !this.cards.length;
  }

  /** @param {View | null} view */
  #showSign(view) {
    const sign = family.signOf(this.#rules, this.id, view);
    if (sign !== this.#sign) this.slot.replaceChildren(sign === null ? "" : emblem(sign));
    this.#sign = sign;
  }

  /** @param {Layout} layout */
  fit({ piles, card }) {
    const { x, y, scale, room, layer = 0 } = piles[this.id];
    const { style } = this.element;
    this.#drawn = "";
    this.layer = layer;
    style.left = `${Math.round(x)}px`;
    style.top = `${Math.round(y)}px`;
    style.width = `${card * scale}px`;
    style.height = `${Math.max(room, card * scale * TALL)}px`;
  }

  /**
   * Most moves leave most piles alone. Asking notes the new look as drawn.
   * @param {Card[]} cards @param {string} look Whatever else decides how they lie.
   */
  isUnchanged(cards, look) {
    const same = look === this.#drawn;
    this.#drawn = look;
    return same && cards.every((card, index) => card === this.cards[index] && !card.isDropped);
  }

  /** Once all have landed, stops drawing the cards that a lifted card would not uncover. */
  sink() {
    for (const { element } of this.cards.slice(0, -this.#shown - 1)) element.classList.add("sunk");
  }

  /** @param {View} view */
  mark(view) {
    const { element, cards } = this;
    const { label, shown, classes, left, note, keepsSlot } = family.lookOf(
      this.#rules,
      view,
      this.id,
    );
    this.#shown = shown;
    this.#showSign(view);
    set(element, "aria-label", label);
    set(element, "aria-hidden", String(this.isAbsent));
    set(element, "data-count", String(cards.length));
    if (left !== undefined) set(element, "data-left", left);
    if (note !== undefined) set(element, "data-note", note);
    set(this.slot, "aria-hidden", String(cards.length > 0 && !keepsSlot));
    cards.forEach(({ element }, index) => {
      const buried = index < cards.length - shown;
      set(element, "aria-hidden", String(buried));
      if (index >= cards.length - shown - 1) element.classList.remove("sunk");
      for (const [name, on] of Object.entries({ ...classes(index), buried }))
        element.classList.toggle(name, on);
    });
  }
}

/**
 * Which card of the last view is which card of the next, so that those that moved can be seen to.
 * Every old card is used at most once, and cards are made only when there are too few.
 * @template {{name: string}} T
 * @param {T[][]} before
 * @param {string[][]} names The same piles, as they are to be.
 * @param {() => T} make
 * @returns {T[][]}
 */
export function follow(before, names, make) {
  /** @type {T[]} */
  const loose = [];
  const staying = before.map((cards, pile) => {
    const parting = cards.findIndex(({ name }, index) => {
      const next = names[pile][index];
      return !next || (next !== name && next !== HIDDEN && name !== HIDDEN);
    });
    if (parting < 0) return cards;
    loose.push(...cards.slice(parting).reverse());
    return cards.slice(0, parting);
  });

  /** @param {string} name */
  function claim(name) {
    const found = name === HIDDEN ? -1 : loose.findIndex((card) => card.name === name);
    return found < 0 ? null : loose.splice(found, 1)[0];
  }

  // Cards known by name are claimed first. The rest were turned over on their way.
  return names
    .map((pile, at) => pile.map((name, index) => staying[at][index] ?? claim(name)))
    .map((pile) => pile.map((card) => card ?? loose.shift() ?? make()));
}
