import assert from "node:assert/strict";
import { test } from "node:test";

import { isSafe, safeMoves } from "../../games/play/static/play/building/autoplay.js";
import { bestMove } from "../../games/play/static/play/building/autoplay.js";
import { finishingMoves } from "../../games/play/static/play/building/autoplay.js";
import { after, isWon, refusal } from "../../games/play/static/play/building/rules.js";
import { RULES, data, viewOf } from "./tables.js";

const safe = (variant, piles, rest, kept = []) =>
  safeMoves(RULES[variant], viewOf(variant, piles, rest), kept)[0];
const finish = (view) => finishingMoves(RULES[view.variant], view);

test("the rule for safe cards is the engine's", () => {
  for (const vector of data("safe-vectors"))
    assert.equal(isSafe(RULES[vector.variant], vector, vector.card), vector.safe, vector.card);
});

test("a card stays while one that could lie on it is not up", () => {
  assert.equal(safe("steve", ["5H"], { up: "4C 4D 4H 4S 4C 4D 4H 3S" }), undefined);
  assert.equal(safe("steve", ["5H"], { up: "4C 4D 4H 4S 4C 4D 4H 4S" }), "t1>f");
  assert.equal(safe("klondike", ["5H"], { up: "4C 4D 4H 3S" }), undefined);
  assert.equal(safe("klondike", ["5H"], { up: "4C 3D 4H 4S" }), "t1>f");
});

test("a card stays while its twin may need the place more", () => {
  assert.equal(safe("steve", ["2H"], { up: "- - AH" }), undefined);
  assert.equal(safe("steve", ["2H"], { up: "- - AH - - - AH" }), "t1>f");
});

test("a card stays while a card brought back down may need it", () => {
  assert.equal(safe("klondike", ["5H"], { up: "4C 2D 4H 4S" }), undefined);
});

test("where piles build in suit, any card may go up unless the player kept it", () => {
  assert.equal(safe("stewart", ["9H"], { up: "AC AD 8H AS" }), "t1>f");
  assert.equal(safe("stewart", ["9H"], { up: "AC AD 8H AS" }, ["9H"]), undefined);
});

test("the waste is played from in draw one, and never in draw three", () => {
  assert.equal(safe("klondike", [], { waste: "AH" }), "w>f");
  assert.equal(safe("klondike-3", [], { waste: "AH" }), undefined);
});

test("the finish picks the right copy of a card to go first", () => {
  let view = viewOf("steve", ["QH", "KH JH QH", "KH"], { up: "KC KD JH KS KC KD TH KS" });
  for (const move of finish(view)) {
    assert.equal(refusal(RULES.steve, view, move), null);
    view = after(RULES.steve, view, move);
  }
  assert.ok(isWon(view));
});

test("there is no finish with a card hidden, or with a move needed between piles", () => {
  const up = "KC KD JH KS";
  assert.deepEqual(finish(viewOf("klondike", ["KH"], { up, waste: "QH" })), ["w>f", "t1>f"]);
  assert.equal(finish(viewOf("klondike", ["?? QH"], { up })), null);
  assert.equal(finish(viewOf("klondike", ["QH"], { up, stock: "??" })), null);
  assert.equal(finish(viewOf("klondike", ["QH KH"], { up })), null);
});

test("taps tour a card's places, best first, and come round again", () => {
  let view = viewOf("steve", ["6D 5H", "6C", "6H", "KC", "KC", "KD", "KD"], { up: "- - 4H" });
  const tried = ["t1"];
  for (let from = "t1"; tried.length < 7;) {
    const { to } = bestMove(RULES.steve, view, from, 1, tried);
    view = after(RULES.steve, view, `${from}>${to}`);
    tried.push(to);
    from = to === "f" ? "f3" : to;
  }
  assert.deepEqual(tried, ["t1", "f", "t3", "t2", "t8", "t1", "f"]);
});

test("safe cards and the finish come from the cells too, and never in Spider", () => {
  assert.equal(safe("freecell", ["KS"], { cells: "- 9D AH" }), "c3>f");
  const view = viewOf("freecell", ["KH JH"], { up: "KC KD TH KS", cells: "- QH" });
  assert.deepEqual(finish(view), ["t1>f", "c2>f", "t1>f"]);
  assert.equal(safe("spider-1", ["AS"]), undefined);
  assert.equal(finish(viewOf("spider-1", ["2S", "AS"])), null);
});

const tapped = (variant, piles, tried = []) =>
  bestMove(RULES[variant], viewOf(variant, piles), "t1", 1, tried).to;

test("a tap uses a cell only when every other place has been tried", () => {
  const piles = ["KD 5H", "KC", "KH", "KS", "QC", "QD", "6S"];
  assert.equal(tapped("freecell", piles), "t7");
  assert.equal(tapped("freecell", piles, ["t7"]), "t8");
  assert.equal(tapped("freecell", piles, ["t7", "t8"]), "c");
  assert.equal(tapped("freecell", ["5H"]), "c");
});

test("in Spider a tap prefers the card's own suit, and then the longest run", () => {
  assert.equal(tapped("spider-2", ["5H", "8S 7S 6S", "6H"]), "t3");
  assert.equal(tapped("spider-2", ["5H", "6H", "7H 6H", "8S 7S 6S"]), "t3");
});
