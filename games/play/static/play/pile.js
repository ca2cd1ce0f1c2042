// One pile's element: its place on the felt, its name, and how its cards are marked.

import { emblem } from "./faces.js";
import { runsLeave } from "./goals.js";
import { TALL } from "./layout.js";
import { inRows, pileLabel } from "./names.js";
import {
  HIDDEN,
  SUITS,
  cardsOf,
  indexOf,
  isCell,
  isFaceUp,
  isFoundation,
  isTableau,
} from "./notation.js";
import { fits } from "./places.js";
import { liftable } from "./rules.js";

/** @import {Card} from "./card.js" */
/** @import {Layout} from "./layout.js" */
/** @import {View} from "./notation.js" */
/** @import {Rules} from "./rules.js" */

/** @param {Rules} rules @param {string} pile */
function signOf(rules, pile) {
  if (isFoundation(pile)) return runsLeave(rules) ? "" : SUITS[indexOf(pile) % 4];
  if (pile === "stock") return rules.stock === "waste" ? "again" : "closed";
  if (pile === "w" || isCell(pile)) return "";
  return { nothing: "closed", king: "K", anything: "", one_card: "" }[rules.space];
}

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
    this.slot.setAttribute("aria-label", id === "stock" ? "deal" : "empty");
    this.slot.append(emblem(signOf(rules, id)));
    this.element.append(this.slot);
  }

  /** The playable card's element, or the empty slot. */
  get top() {
    return this.cards.at(-1)?.element ?? this.slot;
  }

  /** @param {Layout} layout */
  fit({ piles, card }) {
    const { x, y, scale, room } = piles[this.id];
    const { style } = this.element;
    this.#drawn = "";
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
    if (isTableau(this.id)) return;
    for (const { element } of this.cards.slice(0, -this.#shown - 1)) element.classList.add("sunk");
  }

  /** How many cards of a squared pile can be seen. */
  get #shown() {
    return this.id === "w" ? this.#rules.draw : 1;
  }

  /** @param {View} view */
  mark(view) {
    const { id, cards } = this;
    const names = cardsOf(view, id);
    const free = names.length - liftable(this.#rules, view, id);
    const shown = isTableau(id) ? names.length : this.#shown;
    /** @param {number} index */
    const joined = (index) =>
      isTableau(id) &&
      index > 0 &&
      index < names.length &&
      fits(this.#rules.group, names[index], names[index - 1]);
    set(this.element, "aria-label", pileLabel(this.#rules, id, names));
    set(this.element, "data-count", String(names.length));
    if (id === "stock")
      set(this.element, "data-left", inRows(this.#rules, names.length) ?? String(names.length));
    set(this.slot, "aria-hidden", String(names.length > 0));
    cards.forEach(({ element }, index) => {
      const buried = index < names.length - shown;
      set(element, "aria-hidden", String(buried));
      element.classList.toggle("buried", buried);
      if (index >= names.length - shown - 1) element.classList.remove("sunk");
      element.classList.toggle(
        "stiff",
        !isFoundation(id) && index < free && isFaceUp(names[index]),
      );
      element.classList.toggle("joined", joined(index));
      element.classList.toggle("in-run", joined(index) || joined(index + 1));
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
