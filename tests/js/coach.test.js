import assert from "node:assert/strict";
import { test } from "node:test";

import {
  pointWords,
  reviewWords,
  scoreWords,
  timeWords,
  winWords,
  withProofs,
} from "../../games/coach/static/coach/words.js";
import "../../games/play/static/play/building/family.js";

const RANGE = {
  result: "lost",
  winnable_at: 20,
  lost_at: 60,
  losing_move: null,
  chances: [{ seq: 0, chance: 0.8 }],
  turning_points: [],
};

test("a proved range alone blames no move", () => {
  assert.equal(reviewWords(RANGE, false)[0], "No one move to blame");
});

test("a mistake is the heading, even where luck cost more", () => {
  const turning_points = [
    { seq: 25, kind: "luck", before: 0.9, after: 0.4 },
    { seq: 40, kind: "mistake", before: 0.4, after: 0.1 },
  ];
  assert.equal(reviewWords({ ...RANGE, turning_points }, false)[0], "A mistake at move 40");
});

test("a move that is proved to lose leaves no chance, whatever the cards seen suggested", () => {
  const { chances, turning_points } = withProofs({
    lost_at: 1,
    chances: [0.7, 0.56].map((chance, seq) => ({ seq, chance })),
    turning_points: [{ seq: 1, kind: "luck", before: 0.7, after: 0.56 }],
  });
  assert.deepEqual(
    chances.map(({ chance }) => chance),
    [0.7, 0],
  );
  const said = pointWords(turning_points[0], { moves: ["", "deal"] }, true);
  assert.match(said, /That lost the game.* from 70% to 0%/);
});

test("a racer who was only slower is told so, and where the time went", () => {
  const winnable = { ...RANGE, result: "won", lost_at: null };
  assert.equal(reviewWords(winnable, true)[0], "Behind, but still winnable");
  const [moves, times] = [
    ["", "t1>t2", "undo", "t1>t3"],
    [0, 4000, 6000, 26_000],
  ];
  assert.equal(
    timeWords({ moves, times, last: 3, duration: 26_000 }, 26_000),
    "Of 0:26, 0:06 went on moves that were undone. The longest pause was 0:20, before move 3.",
  );
  assert.equal(
    timeWords({ moves, times, last: 3, duration: 26_000 }, 56_000),
    "Of 0:56, 0:06 went on moves that were undone. The longest pause was 0:30, after the last move.",
  );
});

test("what the solver could not decide is said, and a slim chance clears no move", () => {
  const undecided = { ...RANGE, result: "unknown", lost_at: null, chances: [{ chance: 0.02 }] };
  const [heading, grounds] = reviewWords(undecided, false);
  assert.equal(heading, "Not sure");
  assert.match(grounds, /could not decide whether a win was left/);
  assert.match(reviewWords({ ...undecided, searching: true }, false)[1], /has not yet decided/);
  assert.match(reviewWords(RANGE, false)[1], /could not decide which move lost it/);
});

test("the best score is given with the move that first reached it", () => {
  const said = scoreWords({ each: [0, 3, 2, 3], most: 104 });
  assert.equal(said, "The best score was 3 of 104, after move 1.");
});

test("the solver is said to see hidden cards only where there are some", () => {
  const line = (pile) => ({
    views: [{ tableau: [pile], stock: [] }],
    moves: ["", "t1>c"],
    last: 1,
  });
  assert.match(winWords(0, line(["??", "KC"])), /sees hidden cards/);
  assert.doesNotMatch(winWords(0, line(["QC", "KC"])), /hidden/);
});
