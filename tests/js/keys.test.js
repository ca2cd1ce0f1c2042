import assert from "node:assert/strict";
import { test } from "node:test";

import { commandOf } from "../../games/play/static/play/keys.js";

const TABLE = [..."1234567890-=wfduzrtgsh? ", "enter"];
const REPLAY = [..."-+= "];
const letters = [..."WFDUZRTGSH"].map((letter) => `Key${letter}`);
const topRow = [...[..."1234567890"].map((digit) => `Digit${digit}`), "Minus", "Equal"];

const command = (key, code, commands = TABLE) =>
  commandOf({ key, code, shiftKey: false }, commands);
const shifted = (key, code) => commandOf({ key, code, shiftKey: true }, TABLE);
const row = (typed, codes) => [...typed].map((key, at) => command(key, codes[at])).join("");

test("on a layout with no Latin letters, a key counts by its place", () => {
  const russian = "цавгякепыр";
  const arabic = "صبيعئقفلسا";
  const greek = "ςφδθζρτγση";
  const hebrew = "'כגוזראעדי";
  for (const typed of [russian, arabic, greek, hebrew])
    assert.equal(row(typed, letters), "wfduzrtgsh");
  assert.equal(command("Process", "KeyD"), "d");
});

test("on a Latin layout, a key counts as the letter that it types", () => {
  assert.equal(command("z", "KeyW"), "z");
  assert.equal(command("D", "KeyH"), "d");
  assert.equal(shifted("Z", "Slash"), "z");
  for (const key of "y;à") assert.equal(command(key, "KeyZ"), undefined);
});

test("the top row goes to the piles whatever it types", () => {
  for (const typed of [`&é"'(-è_çà)=`, "1234567890ß´", "۱۲۳۴۵۶۷۸۹۰-="])
    assert.equal(row(typed, topRow), "1234567890-=");
  assert.equal(command("7", "Numpad7"), "7");
});

test("a sign counts wherever its layout has it", () => {
  assert.equal(shifted("?", "Digit7"), "?");
  assert.equal(shifted("؟", "Slash"), "?");
  assert.equal(shifted("=", "Digit0"), "=");
  assert.equal(command("-", "Digit6", REPLAY), "-");
  assert.equal(command("+", "Minus", REPLAY), "+");
});
