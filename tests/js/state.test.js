import assert from "node:assert/strict";
import { test } from "node:test";

import { Game } from "../../games/play/static/play/state.js";
import { RULES, runTo, viewOf } from "./tables.js";

const START = viewOf("klondike", ["?? 9H", "TS", "8C"], { stock: "?? ??" });
const MOVED = viewOf("klondike", ["4D", "TS 9H", "8C"], { stock: "?? ??" });
const PEEKED = viewOf("klondike", ["-4D 9H", "TS", "8C"], { stock: "?? ??" });
const state = (seq, view, steps = seq ? [["t1>t2", 1, 0]] : []) => ({
  type: "state",
  seq,
  view,
  status: "playing",
  steps,
  score: 0,
});
const ack = (seq, view) => ({ type: "ack", seq, view, status: "playing" });
const reject = (seq, reason) => ({ type: "reject", seq, reason, retry_ms: 40 });

/** A game that has heard its first state, and a way to collect what it has sent since last asked. */
function begin({ first = state(0, START), queued = [], memory = {}, allows_undo = true } = {}) {
  const sent = [];
  const game = new Game(
    { rules: RULES[first.view.variant], allows_undo },
    (frame) => sent.push(frame),
    queued,
    memory,
  );
  game.receive(first);
  const drain = () => sent.splice(0).map(({ type, seq, move }) => (move ? `${seq} ${move}` : type));
  return { game, drain };
}

test("a move is drawn at once, and the card under it when the answer names it", () => {
  const { game } = begin();
  game.make("t1>t2");
  game.make("t3>t2");
  assert.deepEqual(game.view.tableau.slice(0, 3), [["??"], ["TS", "9H", "8C"], []]);
  game.receive(ack(1, MOVED));
  assert.deepEqual(game.view.tableau.slice(0, 3), [["4D"], ["TS", "9H", "8C"], []]);
});

test("an undo is drawn at once, with the card face down again", () => {
  const { game } = begin();
  game.make("t1>t2");
  game.receive(ack(1, MOVED));
  game.undo(1);
  assert.deepEqual(game.view, PEEKED);
  assert.match(game.refusal("undo"), /nothing/);
});

test("an undo of a move from before the page opened is drawn at once too", () => {
  const { game } = begin({ first: state(1, MOVED) });
  game.undo(1);
  assert.deepEqual(game.view, PEEKED);
  assert.equal(game.refusal("t1>t2"), null);
});

test("a redo turns a card up again with no answer, after a reload too", () => {
  const earlier = begin({ first: state(1, MOVED) }).game;
  earlier.undo(1);
  earlier.receive(ack(2, START));
  const memory = JSON.parse(JSON.stringify(earlier.memory));
  const { game, drain } = begin({ first: state(2, START, []), memory });
  game.redo();
  assert.deepEqual([game.view, drain()], [MOVED, ["3 t1>t2"]]);
  assert.match(game.refusal("redo"), /nothing/);
});

test("a new move, a move in another window and a rollback each leave nothing to redo", () => {
  const dealt = { ...START, stock: ["??"], waste: ["5C"] };
  for (const interrupt of [
    (game) => game.make("deal"),
    (game) => game.receive(state(3, dealt, [["deal", 1, 0]])),
    (game) => game.receive(reject(2, "stale")),
  ]) {
    const { game } = begin({ first: state(1, MOVED) });
    game.undo(1);
    assert.equal(game.refusal("redo"), null);
    interrupt(game);
    assert.match(game.refusal("redo"), /nothing/);
  }
});

test("a move whose answer was lost is still known to have been automatic", () => {
  const { game } = begin();
  game.make("t1>t2", true);
  game.outbox.disconnected();
  game.receive(state(1, MOVED));
  assert.equal(game.line.steps[0].automatic, true);
});

test("undo is refused where the game does not allow it", () => {
  assert.match(begin({ first: state(1, MOVED), allows_undo: false }).game.refusal("undo"), /off/);
});

test("a second pass through the stock waits for nothing", () => {
  const { game } = begin({ first: state(2, viewOf("klondike", ["KS"], { waste: "5C 7D" })) });
  game.make("deal");
  game.make("deal");
  assert.deepEqual(game.view.waste, ["5C"]);
});

test("stale moves are rolled back with one sync, and later moves stand", () => {
  const { game, drain } = begin();
  game.make("t1>t2");
  game.make("t3>t2");
  game.receive(reject(1, "stale"));
  assert.deepEqual(game.view, START);
  game.make("deal");
  game.receive(reject(2, "stale"));
  assert.deepEqual(drain(), ["1 t1>t2", "2 t3>t2", "sync", "1 deal"]);
  assert.deepEqual(game.view.waste, ["??"]);
});

test("too fast rolls nothing back, and sends the moves again after the wait", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const { game, drain } = begin();
  game.make("t1>t2");
  game.make("t3>t2");
  drain();
  game.receive(reject(1, "too_fast"));
  game.receive(reject(2, "stale"));
  game.make("deal");
  assert.deepEqual(game.view.tableau[1], ["TS", "9H", "8C"]);
  assert.deepEqual(drain(), []);
  context.mock.timers.tick(40);
  assert.deepEqual(drain(), ["1 t1>t2", "2 t3>t2", "3 deal"]);
});

test("after a drop every unanswered move is sent again, and one that had arrived is drawn once", () => {
  const { game, drain } = begin();
  game.make("t1>t2");
  game.outbox.disconnected();
  game.make("t3>t2");
  assert.deepEqual(drain(), ["1 t1>t2"]);
  game.receive(state(1, MOVED));
  assert.deepEqual(drain(), ["1 t1>t2", "2 t3>t2"]);
  game.receive(ack(1, MOVED));
  game.receive(ack(2));
  assert.deepEqual(game.view.tableau.slice(0, 3), [["4D"], ["TS", "9H", "8C"], []]);
  assert.deepEqual([game.seq, game.outbox.moves, drain()], [2, [], []]);
});

test("moves queued by an earlier visit are drawn and sent", () => {
  const { game, drain } = begin({ queued: [{ seq: 1, move: "t1>t2" }] });
  assert.deepEqual(drain(), ["1 t1>t2"]);
  assert.deepEqual(game.view.tableau[1], ["TS", "9H"]);
});

// The row's ace completes the run on pile 2, which only the server can know.
const OTHERS = Array(8).fill("9S");
const BEFORE_ROW = viewOf("spider-2", ["5H", `?? ${runTo("2H")}`, ...OTHERS], {
  stock: "?? ".repeat(10),
});
const AFTER_ROW = viewOf("spider-2", ["5H 4H", "7S", ...OTHERS.map((top) => `${top} 2S`)], {
  up: "KH",
});

for (const [news, answer] of Object.entries({
  "its answer": ack(1, AFTER_ROW),
  "a state, when the answer was lost": {
    ...state(1, AFTER_ROW, [["deal", 10, 0, [[1, 1, 0]]]]),
    score: 14,
  },
})) {
  test(`a run that a row completes is learnt from ${news}, and is undone and redone at once`, () => {
    const { game } = begin({ first: state(0, BEFORE_ROW) });
    game.make("deal");
    game.receive(answer);
    assert.deepEqual([game.view, game.score], [AFTER_ROW, 14]);
    game.undo(1);
    assert.equal(game.view.tableau[1].join(" "), `-7S ${runTo("2H")}`);
    assert.deepEqual(game.view.stock.slice(0, 3), ["4H", "AH", "2S"]);
    game.redo();
    assert.deepEqual(game.view, AFTER_ROW);
  });
}
