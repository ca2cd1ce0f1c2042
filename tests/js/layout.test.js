import assert from "node:assert/strict";
import { test } from "node:test";

import { follow } from "../../games/play/static/play/pile.js";
import { TALL } from "../../games/play/static/play/faces.js";
import { fan, layOut, spread, swapSides } from "../../games/play/static/play/building/layout.js";
import { pilesOf } from "../../games/play/static/play/building/places.js";
import { RULES, SIZES, runTo } from "./tables.js";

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
    const usual = SIZES.map((size) => layOut(rules, ...size));
    for (const layout of [...usual, ...usual.map((each) => swapSides(rules, each))]) {
      const { width, height } = layout;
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

test("a fresh deal of Stewart fills a desktop", () => {
  for (const [width, height] of [
    [1366, 716],
    [1440, 848],
    [1920, 1028],
  ]) {
    const layout = layOut(RULES.stewart, width, height);
    const boxes = pilesOf(RULES.stewart).flatMap((pile) =>
      boxesOf(layout, fan(RULES.stewart, layout, pile, ["??", "5H", "??", "5H"]).spots),
    );
    const span = (from, to) =>
      Math.max(...boxes.map((box) => box[to])) - Math.min(...boxes.map((box) => box[from]));
    assert.ok(span("x", "right") > 0.8 * width, `${width} wide`);
    assert.ok(span("y", "bottom") > 0.85 * height, `${height} high`);
  }
});

test("on a phone a fresh deal uses the whole screen, and the stock is under the thumb", () => {
  for (const [width, height] of [
    [360, 544],
    [390, 748],
  ]) {
    const endOf = (rules, pile, cards) => {
      const layout = layOut(rules, width, height);
      return boxesOf(layout, fan(rules, layout, pile, cards).spots).at(-1);
    };
    const stock = endOf(RULES.steve, "stock", ["??"]);
    assert.ok(stock.right > 0.95 * width && stock.bottom > 0.95 * height);
    assert.ok(endOf(RULES.steve, "t8", Array(8).fill("5H")).bottom > 0.65 * height);
    const [upper, lower] = ["t1", "t7"].map((pile) =>
      endOf(RULES.stewart, pile, ["??", "5H", "??", "5H"]),
    );
    const gap = layOut(RULES.stewart, width, height).piles.t7.y - upper.bottom;
    assert.ok(gap < 0.1 * height && lower.bottom > 0.88 * height);
  }
});

test("the left-handed layout swaps the stock and the foundations, and no order", () => {
  for (const size of SIZES) {
    const { piles, upright } = swapSides(RULES.klondike, layOut(RULES.klondike, ...size));
    if (upright) assert.ok(piles.stock.x < piles.w.x && piles.w.x < size[0] / 2, String(size));
    else assert.ok(piles.f4.x < piles.w.x && piles.w.x <= piles.stock.x, String(size));
    assert.ok(piles.f1.x <= piles.f4.x && piles.t1.x < piles.t7.x, String(size));
  }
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

test("a run that leaves is made of its own cards, however many twins lie about", () => {
  const names = (...piles) => piles.map((pile) => pile.split(" ").filter(Boolean));
  const before = names("", "3S 2S AS", runTo("3S"), "2S 2S AS").map((pile) =>
    pile.map((name) => ({ name })),
  );
  const [run] = names(runTo("AS"));
  const next = follow(before, [run.reverse(), ...names("3S 2S AS", "", "2S")], assert.fail);
  const expected = [...before[2], ...before[3].slice(1)].reverse();
  assert.ok(expected.every((card, index) => card === next[0][index]));
});
