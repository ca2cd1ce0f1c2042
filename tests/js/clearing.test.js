// Pyramid and TriPeaks.

import assert from "node:assert/strict";
import { test } from "node:test";

import { clearing } from "../../games/play/static/play/clearing/family.js";
import { TALL } from "../../games/play/static/play/faces.js";
import { useFamily } from "../../games/play/static/play/family.js";
import { advance, previous } from "../../games/play/static/play/line.js";
import { CLEARING, SIZES, data } from "./tables.js";

useFamily(clearing);
const VECTORS = data("pyramid-tripeaks-vectors");
const PILES = [...Array.from({ length: 29 }, (_, at) => `p${at + 1}`), "s", "w"];
const EVERY_MOVE = [
  "deal",
  "t1>f",
  ...PILES.flatMap((pile, at) => [
    pile,
    `${pile}>w`,
    ...PILES.slice(at).map((other) => `${pile}+${other}`),
  ]),
];

for (const [variant, rules] of Object.entries(CLEARING)) {
  const vectors = VECTORS.filter(({ position }) => position.variant === variant);

  test(`the predictor passes the rule vectors of ${variant}, and takes each move back`, () => {
    assert.ok(vectors.length);
    for (const { position, legal, move, after, score } of vectors) {
      const line = { view: position, steps: [] };
      const { view } = clearing.conceal(rules, line);
      assert.deepEqual([...clearing.legalMoves(rules, view)].sort(), legal);
      assert.deepEqual(
        EVERY_MOVE.filter((text) => !clearing.refusal(rules, view, text)).sort(),
        legal,
      );
      assert.equal(clearing.scoreOf(rules, view), score);
      assert.equal(clearing.isStuck(rules, view), !legal.length && score < 28);
      if (!move) continue;
      assert.deepEqual(advance(rules, line, { move }).view, after);
      assert.deepEqual(previous(rules, advance(rules, line, { move })).view, position);
    }
  });

  test(`at every size ${variant} is on the board, and only its rows overlap`, () => {
    for (const [width, height] of SIZES) {
      for (const leftHanded of [false, true]) {
        const layout = clearing.layOut(rules, width, height, leftHanded);
        const boxes = clearing.pilesOf(rules).flatMap((pile) => {
          const cards = Array(pile === "stock" && rules.pairs ? 2 : 1).fill("5H");
          return clearing.fan(rules, layout, pile, cards).spots.map(({ x, y, scale }) => {
            const size = layout.card * scale;
            return { pile, x, y, right: x + size, bottom: y + size * TALL };
          });
        });
        for (const box of boxes) {
          const where = `${box.pile} at ${width}x${height}`;
          assert.ok(box.x >= 0 && box.y >= 0 && box.right <= width && box.bottom <= height, where);
          const touched = boxes.filter(
            (other) =>
              other !== box &&
              other.x < box.right &&
              box.x < other.right &&
              other.y < box.bottom &&
              box.y < other.bottom,
          );
          assert.ok(
            touched.every(({ pile, y }) => clearing.isDealt(pile) && y !== box.y),
            where,
          );
        }
      }
    }
  });
}

test("a game is not stuck while a card is still to be turned up", () => {
  const layout = ["9C", ...Array(27).fill(null)];
  const view = { layout, stock: [], waste: ["2D"], gone: [], redeals: 0 };
  assert.equal(clearing.isStuck(CLEARING.tripeaks, view), true);
  assert.equal(clearing.isStuck(CLEARING.tripeaks, { ...view, waste: ["??"] }), false);
  assert.equal(
    clearing.isStuck(CLEARING.tripeaks, { ...view, layout: layout.with(0, "??") }),
    false,
  );
});
