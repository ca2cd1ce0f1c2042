import assert from "node:assert/strict";
import { test } from "node:test";

import { follow } from "../../games/play/static/play/difference.js";
import { TALL, fan, layOut, spread } from "../../games/play/static/play/layout.js";
import { pilesOf } from "../../games/play/static/play/rules.js";
import { RULES } from "./tables.js";

const SIZES = [
  [320, 480],
  [375, 579],
  [568, 284],
  [667, 339],
  [768, 972],
  [1440, 848],
  [2560, 1388],
  [1440, 2508],
];

function boxesOf(layout, spots) {
  const { card } = layout;
  return spots.map(({ x, y, scale }) => ({
    x,
    y,
    right: x + card * scale,
    bottom: y + card * scale * TALL,
  }));
}

const inside = (layout, box) =>
  box.x >= 0 && box.y >= 0 && box.right <= layout.width + 0.5 && box.bottom <= layout.height + 0.5;
const overlap = (a, b) => a.x < b.right && b.x < a.right && a.y < b.bottom && b.y < a.bottom;

for (const [variant, rules] of Object.entries(RULES)) {
  test(`long piles of ${variant} stay on the board and off each other, at every size`, () => {
    const cards = [...Array(6).fill("??"), ...Array(24).fill("5H")];
    for (const [width, height] of SIZES) {
      const layout = layOut(rules, width, height);
      const piles = pilesOf(rules).map((pile) =>
        boxesOf(layout, fan(rules, layout, pile, cards).spots),
      );
      const opened = rules.piles.flatMap((_, n) =>
        boxesOf(layout, spread(layout, `t${n + 1}`, 30)),
      );
      assert.ok(
        [...piles.flat(), ...opened].every((box) => inside(layout, box)),
        `${width}x${height}`,
      );
      piles.forEach((pile, index) => {
        const others = piles.slice(index + 1).flat();
        assert.ok(!pile.some((a) => others.some((b) => overlap(a, b))), `${width}x${height}`);
      });
    }
  });
}

test("Stewart is two rows of six upright, and one row on its side", () => {
  const rows = (width, height) => {
    const { piles } = layOut(RULES.stewart, width, height);
    return RULES.stewart.piles.map((_, n) => Number(piles[`t${n + 1}`].y > piles.t1.y)).join("");
  };
  assert.equal(rows(375, 579), "000000111111");
  assert.equal(rows(667, 339), "000000000000");
});

test("a card that moves, is dealt or turns over is still the same card", () => {
  const [stock, under, nine, ten] = ["??", "??", "9H", "TS"].map((name) => ({ name }));
  const next = follow(
    [[stock], [under, nine], [ten]],
    [[], ["4D", "2C"], ["TS", "9H"]],
    assert.fail,
  );
  assert.ok([under, stock, ten, nine].every((card, index) => card === next.flat()[index]));
});
