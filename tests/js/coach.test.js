import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

// The apps' static folders are served side by side, which they are not on disk.
const folderOf = (app) => new URL(`../../games/${app}/static/${app}/`, import.meta.url);
const source = readFileSync(new URL("words.js", folderOf("coach")), "utf8").replace(
  /from "\.\.\/(\w+)\//g,
  (_, app) => `from "${folderOf(app)}`,
);
const { reviewWords, timeWords } = await import(
  `data:text/javascript,${encodeURIComponent(source)}`
);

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

test("a racer who was only slower is told so, and where the time went", () => {
  const winnable = { ...RANGE, result: "won", lost_at: null };
  assert.equal(reviewWords(winnable, true)[0], "Behind, but still winnable");
  const [moves, times] = [
    ["", "t1>t2", "undo", "t1>t3"],
    [0, 4000, 6000, 26_000],
  ];
  assert.equal(
    timeWords({ moves, times, last: 3, duration: 26_000 }),
    "Of 0:26, 0:06 went on moves that were undone. The longest pause was 0:20, before move 3.",
  );
});
