import assert from "node:assert/strict";
import { test } from "node:test";

import { Lanes } from "../../games/races/static/races/lanes.js";

const nothing = () => {};
const element = () => ({
  dataset: { cards: "52" },
  classList: { add: nothing, toggle: nothing },
  style: { setProperty: nothing },
  replaceChildren: nothing,
  querySelector: element,
});
const template = { content: { firstElementChild: { cloneNode: element } } };
Object.assign(globalThis, { document: { getElementById: () => template } });

/** What is announced as Ann and Bob stand at each of these. @param {number[][][]} readings */
function told(...readings) {
  /** @type {string[]} */
  const news = [];
  const lanes = new Lanes(/** @type {any} */ (element()), (line) => news.push(line));
  const rest = {
    kind: "player",
    status: "playing",
    ready: true,
    offline: false,
    seconds: 0,
    heights: [],
  };
  for (const reading of readings)
    lanes.seat(
      reading.map(([score, moves], seat) => ({
        ...rest,
        seat,
        name: ["Ann", "Bob"][seat],
        score,
        moves,
      })),
      null,
    );
  return news;
}

test("aces that a late deal puts up are nobody's lead", () => {
  assert.deepEqual(
    told(
      [
        [0, 0],
        [0, 0],
      ],
      [
        [0, 0],
        [4, 0],
      ],
      [
        [4, 0],
        [4, 0],
      ],
    ),
    [],
  );
});

test("after a reconnection only a real change of lead is told", () => {
  assert.deepEqual(
    told(
      [
        [5, 1],
        [6, 2],
      ],
      [
        [10, 9],
        [12, 9],
      ],
    ),
    [],
  );
  assert.deepEqual(
    told(
      [
        [5, 1],
        [6, 2],
      ],
      [
        [12, 9],
        [10, 9],
      ],
    ),
    ["Ann takes the lead."],
  );
});
