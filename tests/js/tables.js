// The engine's own rows of rules, and small views written by their piles.

import { execFileSync } from "node:child_process";

const DUMP = `
import dataclasses, json
from games.engine.rules import VARIANTS
print(json.dumps({name: dataclasses.asdict(row) for name, row in VARIANTS.items()}))`;

export const RULES = JSON.parse(
  execFileSync("python3", ["-c", DUMP], { cwd: new URL("../..", import.meta.url) }),
);

const cards = (text) => text.split(" ").filter(Boolean);

/** As in `viewOf("steve", ["9H 5H", "4S"], { up: "- - 4H" })`, where `-` is an empty foundation. */
export function viewOf(variant, piles, { up = "", stock = "", waste = "" } = {}) {
  const { decks, piles: dealt } = RULES[variant];
  const tops = cards(up).map((top) => (top === "-" ? null : top));
  return {
    variant,
    tableau: dealt.map((_, index) => cards(piles[index] ?? "")),
    foundations: Array.from({ length: 4 * decks }, (_, slot) => tops[slot] ?? null),
    stock: cards(stock),
    waste: cards(waste),
  };
}
