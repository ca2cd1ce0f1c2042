import assert from "node:assert/strict";
import { test } from "node:test";

import { Referee } from "../../games/offline/static/offline/referee.js";
import { RULES, runTo, viewOf } from "./tables.js";

function game(log = []) {
  const position = viewOf("klondike", ["-KC QC"], { up: "JC QD KH KS", stock: "KD" });
  const deal = { position, log, startedAt: 1000 };
  const referee = new Referee(RULES.klondike, deal);
  const play = (seq, move, now = 2000) => referee.answer({ type: "move", seq, move }, now);
  return { deal, referee, play };
}

test("the table is shown only the cards that are turned up", () => {
  const { referee, play } = game();
  const { view } = referee.answer({ type: "sync" }, 1000);
  assert.deepEqual([view.tableau[0], view.stock], [["??", "QC"], ["??"]]);
  assert.deepEqual(play(1, "t1>f").view.tableau[0], ["KC"]);
  assert.deepEqual(play(2, "undo").view.tableau[0], ["??", "QC"]);
});

test("a move sent again is logged once, and a bad one never", () => {
  const { deal, play } = game([["t1>f", 5]]);
  assert.equal(play(1, "t1>f").type, "ack");
  const reasons = [play(1, "deal"), play(3, "deal"), play(2, "t2>f")].map(({ reason }) => reason);
  assert.deepEqual(reasons, ["stale", "stale", "illegal"]);
  assert.deepEqual(deal.log, [["t1>f", 5]]);
});

test("the clock never runs back, and stops at the win", () => {
  const { deal, referee, play } = game();
  play(1, "t1>f", 4000);
  play(2, "t1>f", 0);
  play(3, "deal", 5000);
  assert.equal(play(4, "w>f", 6000).status, "won");
  assert.deepEqual(
    deal.log.map(([, ms]) => ms),
    [3000, 3000, 4000, 5000],
  );
  assert.equal(referee.answer({ type: "resign" }, 9000).elapsed_ms, 5000);
});

test("a game that was ended takes no more moves", () => {
  const { referee, play } = game();
  assert.equal(referee.answer({ type: "resign" }, 3000).status, "ended");
  assert.equal(play(1, "t1>f").reason, "not_playing");
});

test("Spider is scored by its sequences, and a step names the run that left", () => {
  const position = viewOf("spider-1", [`-9S ${runTo("3S")}`, "2S AS", "8S"]);
  const referee = new Referee(RULES["spider-1"], { position, log: [] });
  assert.equal(referee.answer({ type: "sync" }, 0).score, 11);
  const { score, steps } = referee.answer({ type: "move", seq: 1, move: "t2>t1x2" }, 0);
  assert.deepEqual([score, steps], [13, [["t2>t1x2", 0, 0, [[0, 1, 0]]]]]);
});
