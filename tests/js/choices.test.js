import assert from "node:assert/strict";
import { test } from "node:test";

import { DeadEnds, lengthOfLastChoice } from "../../games/play/static/play/choices.js";
import { takenDown } from "../../games/play/static/play/building/lines.js";
import { advance, previous } from "../../games/play/static/play/line.js";
import { RULES, VECTORS, viewOf } from "./tables.js";

/** A move is the player's own, or with `*` automatic, or with `?` made somewhere else. */
function lineOf(view, moves) {
  const automatic = { "*": true, "?": undefined };
  return moves.split(" ").reduce(
    (line, text) =>
      advance(RULES[view.variant], line, {
        move: text.replace(/[*?]/, ""),
        automatic: text.at(-1) in automatic ? automatic[text.at(-1)] : false,
      }),
    { view, steps: [] },
  );
}

test("every move of the rule vectors is taken back exactly", () => {
  const moved = VECTORS.filter(({ move }) => move);
  assert.ok(moved.length > 100);
  for (const { position, move } of moved)
    assert.deepEqual(previous(RULES[position.variant], lineOf(position, move)).view, position);
});

test("a choice is a move of the player's with the automatic ones after it", () => {
  const view = viewOf("klondike", ["2H AH 9H", "TS", "8C"]);
  const length = (moves, autoplay) =>
    lengthOfLastChoice(RULES.klondike, lineOf(view, moves), autoplay);
  assert.equal(length("t1>t2 t1>f* t1>f*", false), 3);
  assert.equal(length("t1>t2 t1>f t1>f*", true), 2);
  assert.equal(length("t1>t2 t1>f* t1>f* t3>t2", true), 1);
  assert.equal(length("t1>t2? t1>f? t1>f?", true), 3);
  assert.equal(length("t1>t2? t1>f? t1>f?", false), 1);
});

test("only a move takes a card down for good, never an undo", () => {
  const view = viewOf("klondike", ["3S", "4S", "3H"], { up: "- 2D 2H" });
  assert.deepEqual(takenDown(lineOf(view, "t3>f f3>t2 f2>t1")), ["2D", "3H"]);
  assert.deepEqual(takenDown(lineOf(view, "t3>f undo")), []);
});

const stewart = (...piles) => viewOf("stewart", piles, { up: "AC AD AH AS" });
const lastFork = (view, moves, deadEnds = new DeadEnds(RULES.stewart)) =>
  deadEnds.lastFork(lineOf(view, moves));

test("the way back passes over moves that only came in another order", () => {
  const view = stewart("5H", "6H", "7H", "9C", "TC", "9D", "TD");
  assert.equal(lastFork(view, "t4>t5 t1>t2 t6>t7"), 1);
});

test("it stops before a move that buried a card whose own move came later", () => {
  const view = stewart("5H", "6H", "7H 9C", "TC", "9D", "TD");
  assert.equal(lastFork(view, "t5>t6 t1>t2 t3>t4"), 1);
});

test("a card that went up safely is no choice, wherever else it could have gone", () => {
  assert.equal(lastFork(stewart("2H", "4H", "KS 3H"), "t1>f t3>f t2>f"), null);
});

test("a second dead end goes back past a choice that has been tried both ways", () => {
  const view = stewart("5H", "6H", "7H", "KS 5C", "6C", "7C");
  const deadEnds = new DeadEnds(RULES.stewart);
  assert.equal(lastFork(view, "t4>t5 t1>t2", deadEnds), 1);
  assert.equal(lastFork(view, "t4>t5 t2>t3 t1>t3", deadEnds), 0);
});
