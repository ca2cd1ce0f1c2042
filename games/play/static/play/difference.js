// Which card of the last view is which card of the next, so that the ones that moved can be seen to.

import { HIDDEN } from "./notation.js";

/**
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
