import assert from "node:assert/strict";
import { test } from "node:test";

import { labelled } from "../../games/races/static/races/labels.js";
import { RunningOrder } from "../../games/races/static/races/standings.js";

const racer = (seat, place, score, moves) => ({
  seat,
  name: "Ann",
  place,
  score,
  moves,
  status: "playing",
});

test("a round's places are the server's, and are shown once somebody has moved", () => {
  const standings = new RunningOrder(52);
  const places = () => standings.rows.map(({ place }) => place);
  standings.place([racer(1, 1, 4, 0), racer(7, 1, 4, 0)], 7);
  assert.deepEqual(places(), [null, null]);
  const news = standings.place([racer(7, 1, 9, 5), racer(2, 2, 8, 5), racer(1, 40, 4, 0)], 7);
  assert.deepEqual(places(), [1, 2, 40]);
  assert.deepEqual(news, [{ seat: 7, kind: "lead", words: "You take the lead." }]);
});

test("a label stands apart from a name that may be cut short", () => {
  const shown = (name, kind, guest = false) => Object.values(labelled({ name, kind, guest }));
  assert.deepEqual(shown("Ann", "player", true), ["Ann", "guest"]);
  assert.deepEqual(shown("Deep", "bot"), ["Deep", "bot"]);
  assert.deepEqual(shown("Ann (recording)", "recording"), ["Ann", "recording"]);
  assert.deepEqual(shown("Computer (level 3)", "computer"), ["Computer (level 3)", ""]);
});
