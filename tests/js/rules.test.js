import assert from "node:assert/strict";
import { test } from "node:test";

import { scoreOf } from "../../games/play/static/play/building/rules.js";
import {
  after,
  isStuck,
  isWon,
  lackOfRoom,
  legalMoves,
  refusal,
} from "../../games/play/static/play/building/rules.js";
import { RULES, VECTORS, viewOf } from "./tables.js";

const numbered = (letter, count) => Array.from({ length: count }, (_, n) => letter + (n + 1));

/** With one pile of each kind more than the game has. */
function everyMove({ piles, decks, cells }) {
  const tableau = numbered("t", piles.length + 1);
  const sources = ["w", ...tableau, ...numbered("f", 4 * decks + 1), ...numbered("c", cells + 1)];
  const counts = ["", ...numbered("x", 13).slice(1)];
  const moves = sources.flatMap((from) =>
    ["f", "c", ...tableau].flatMap((to) => counts.map((count) => `${from}>${to}${count}`)),
  );
  return ["deal", ...moves];
}

const hidden = (position) => ({
  ...position,
  tableau: position.tableau.map((pile) => pile.map((card) => (card[0] === "-" ? "??" : card))),
  stock: position.stock.map(() => "??"),
});

for (const [variant, rules] of Object.entries(RULES)) {
  test(`the predictor passes the rule vectors of ${variant}`, () => {
    const vectors = VECTORS.filter(({ position }) => position.variant === variant);
    const moves = everyMove(rules);
    assert.ok(vectors.length);
    for (const { position, legal, move, after: expected, score } of vectors) {
      const view = hidden(position);
      assert.deepEqual([...legalMoves(rules, position)].sort(), legal);
      assert.deepEqual([...legalMoves(rules, view)].sort(), legal);
      assert.deepEqual(moves.filter((text) => !refusal(rules, view, text)).sort(), legal);
      if (move) assert.deepEqual(after(rules, position, move), expected);
      if (score !== undefined) assert.equal(scoreOf(rules, view), score);
    }
  });
}

test("a refusal says which rule stands in the way", () => {
  const why = (variant, piles, move) => refusal(RULES[variant], viewOf(variant, piles), move);
  assert.match(why("steve", ["QH JS", "KC"], "t1>t2x2"), /Only cards of one suit move together/);
  assert.match(why("stewart", ["QH", "KC"], "t1>t2"), /its own suit/);
  assert.match(why("stewart", ["QH"], "t1>t2"), /stays empty/);
  assert.match(why("klondike", ["QH"], "t1>t2"), /Only a king/);
  assert.match(why("martha", ["QH JS"], "t1>t2x2"), /one card/);
  assert.match(why("klondike", ["?? JS"], "t1>t2x2"), /face-down/);
});

test("a game is not stuck while a card is still to be turned up", () => {
  assert.equal(isStuck(RULES.stewart, viewOf("stewart", ["?? 9C", "5H"])), true);
  assert.equal(isStuck(RULES.stewart, viewOf("stewart", ["?? 9C", "??"])), false);
});

test("a run with no room says how many cards could move, to the pile with the most room", () => {
  const rules = RULES.freecell;
  const piles = ["9H 8S 7H 6S 5H", "TS", "KC", "KD", "KH", "KS", "QC"];
  const view = viewOf("freecell", piles, { cells: "2C 2D - 2S" });
  assert.match(refusal(rules, view, "t1>t2x5"), /only 4 cards, not 5/);
  assert.match(refusal(rules, view, "t1>t8x5"), /only 2 cards to an empty pile, not 5/);
  assert.match(lackOfRoom(rules, view, "t1", 5), /only 4 cards, not 5/);
  const full = viewOf("freecell", [...piles, "QD"], { cells: "2C 2D 2H 2S" });
  assert.match(lackOfRoom(rules, full, "t1", 5), /only one card, not 5/);
  assert.equal(lackOfRoom(rules, full, "t1", 3), null);
  assert.match(refusal(rules, full, "t1>c"), /Every cell is full/);
});

test("a game is not won while a card is in a cell", () => {
  assert.equal(isWon(viewOf("freecell", [], { up: "KC KD KH QS", cells: "- KS" })), false);
});
