// The engine's own rows of rules, and small views written by their piles.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import "../../games/play/static/play/building/family.js";

const DUMP = `
import dataclasses, json
from games.cards.engine.rules import VARIANTS
print(json.dumps({name: dataclasses.asdict(row) for name, row in VARIANTS.items()}))`;

const ROWS = JSON.parse(
  execFileSync("python3", ["-c", DUMP], { cwd: new URL("../..", import.meta.url) }),
);

const ofFamily = (name) =>
  Object.fromEntries(Object.entries(ROWS).filter(([, { family }]) => family === name));
export const [RULES, CLEARING] = ["building", "clearing"].map(ofFamily);

/** Of boards, from a small phone to a large desktop. */
export const SIZES = [
  [320, 480],
  [375, 579],
  [568, 284],
  [667, 339],
  [768, 972],
  [1366, 716],
  [1440, 848],
  [2560, 1388],
  [1440, 2508],
];

const cards = (text) => text.split(" ").filter(Boolean);
const slots = (text, length) =>
  Array.from({ length }, (_, at) => cards(text)[at]?.replace("-", "") || null);

export const data = (name) =>
  readFileSync(new URL(`../data/${name}.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export const VECTORS = ["rule-vectors", "freecell-spider-vectors"].flatMap(data);

/** A suit from the king down to a rank, as in `runTo("2S")`. */
export const runTo = ([rank, suit]) =>
  [..."KQJT98765432A".match(`.*${rank}`)[0]].map((each) => each + suit).join(" ");

/** As in `viewOf("steve", ["9H 5H", "4S"], { up: "- - 4H" })`, where `-` is an empty foundation or cell. */
export function viewOf(variant, piles, { up = "", stock = "", waste = "", cells = "" } = {}) {
  const { decks, piles: dealt, cells: places } = RULES[variant];
  return {
    variant,
    tableau: dealt.map((_, index) => cards(piles[index] ?? "")),
    foundations: slots(up, 4 * decks),
    stock: cards(stock),
    waste: cards(waste),
    ...(places && { cells: slots(cells, places) }),
  };
}
