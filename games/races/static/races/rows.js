// A list whose rows keep their elements, and slide when their order changes.

import { stamp } from "./templates.js";

const SLIDE = { duration: 600, easing: "ease-in-out" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const mayAnimate = () => !stillness.matches && !document.hidden;

/** @param {HTMLElement} row */
const spotOf = ({ offsetLeft, offsetTop }) => ({ x: offsetLeft, y: offsetTop });

export class Rows {
  /** @type {Map<string | number, HTMLElement>} */ #rows = new Map();
  #list;
  #template;

  /**
   * @param {HTMLElement} list With `data-column`, the most rows to a column, its styles are given
   *   `--rows` and `--columns`.
   * @param {string} template The id of a row's `<template>`.
   */
  constructor(list, template) {
    this.#list = list;
    this.#template = template;
  }

  /** The elements for these keys, in this order. Any others go. @param {(string | number)[]} keys */
  arrange(keys) {
    const before = this.#rows;
    if (keys.join() === [...before.keys()].join()) return [...before.values()];
    const spots = new Map([...before.values()].map((row) => [row, spotOf(row)]));
    this.#rows = new Map(keys.map((key) => [key, before.get(key) ?? stamp(this.#template)]));
    const rows = [...this.#rows.values()];
    for (const [key, row] of before) if (!this.#rows.has(key)) row.remove();
    rows.forEach((row, index) => {
      const there = this.#list.children[index] ?? null;
      if (row !== there) this.#list.insertBefore(row, there);
    });
    this.#divide(rows.length);
    if (mayAnimate()) for (const row of rows) bringIn(row, spots.get(row));
    return rows;
  }

  /** @param {number} count */
  #divide(count) {
    const columns = Math.ceil(count / Number(this.#list.dataset.column ?? count)) || 1;
    this.#list.style.setProperty("--columns", String(columns));
    this.#list.style.setProperty("--rows", String(Math.ceil(count / columns) || 1));
  }
}

/** @param {HTMLElement} row @param {{x: number, y: number}} [from] Where it was, unless it is new. */
function bringIn(row, from) {
  const { x, y } = spotOf(row);
  if (!from) row.animate({ opacity: [0, 1], scale: ["0.8", "1"] }, SLIDE);
  else if (from.x !== x || from.y !== y)
    row.animate({ translate: [`${from.x - x}px ${from.y - y}px`, "0 0"] }, SLIDE);
}

/** The class of one of race.css's eight colours. @param {number} number From 1. */
export const colourOf = (number) => `colour-${(number + 7) % 8}`;
