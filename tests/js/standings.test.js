import assert from "node:assert/strict";
import { test } from "node:test";

import { RaceClock } from "../../games/races/static/races/clock.js";
import { RunningOrder } from "../../games/races/static/races/standings.js";

const NAMES = ["Ann", "Bob", "Cy"];

/** Racers from "score/moves/seconds" for each seat. */
const racers = (written) =>
  written.split(" ").map((figures, seat) => {
    const [score, moves, seconds = 0] = figures.split("/").map(Number);
    const rest = { kind: "player", status: "playing", offline: false, heights: [], rank: null };
    return { ...rest, seat, name: NAMES[seat], score, moves, seconds };
  });

function race(written, own = null) {
  const standings = new RunningOrder(52);
  assert.deepEqual(standings.seat(racers(written), own), []);
  return standings;
}

const told = (news) => news.map(({ kind, words }) => `${kind}: ${words}`);
const order = ({ rows }) => rows.map(({ place, name, gap }) => `${place} ${name} ${gap}`);

test("aces that a late deal puts up are nobody's lead", () => {
  const standings = race("0/0 0/0");
  for (const later of ["0/0 4/0", "4/0 4/0", "4/0 4/3"])
    assert.deepEqual(standings.seat(racers(later), null), []);
  assert.deepEqual(standings.update({ seat: 0, moves: 1 }), []);
  assert.equal(standings.summary, "Nobody leads.");
});

test("after a reconnection only a real change of lead is told", () => {
  assert.deepEqual(race("5/1 6/2").seat(racers("10/9 12/9"), null), []);
  assert.deepEqual(told(race("5/1 6/2").seat(racers("12/9 10/9"), null)), [
    "other: Ann takes the lead.",
  ]);
});

test("whoever reached a score first keeps the lead until it is passed", () => {
  const standings = race("4/0 4/0 4/0", 1);
  assert.deepEqual(told(standings.update({ seat: 1, score: 7, moves: 3 })), [
    "lead: You take the lead.",
  ]);
  assert.deepEqual(order(standings), ["1 Bob 3", "2 Ann -3", "2 Cy -3"]);
  assert.deepEqual(standings.update({ seat: 0, score: 7, moves: 4 }), []);
  assert.deepEqual(order(standings), ["1 Bob 0", "2 Ann 0", "3 Cy -3"]);
  assert.equal(standings.summary, "You lead on time.");
  assert.deepEqual(told(standings.update({ seat: 2, score: 8, moves: 4 })), [
    "passed: Cy takes the lead.",
  ]);
  assert.equal(standings.summary, "Cy leads you by 1 card.");
});

test("after a reload the server's times part equal scores", () => {
  assert.deepEqual(order(race("9/5/30 9/7/20")), ["1 Bob 0", "2 Ann 0"]);
});

test("an account of the race that moves have overtaken takes no lead back", () => {
  const standings = race("5/1/1 6/2/2 4/0", 0);
  standings.update({ seat: 2, score: 9, moves: 5 });
  assert.deepEqual(standings.seat(racers("5/1/1 6/2/2 4/0"), 0, { score: 8, moves: 4 }), []);
  assert.deepEqual(order(standings), ["1 Cy 1", "2 Ann -1", "3 Bob -3"]);
});

test("a rival who nears the end is told of once, and oneself never", () => {
  const standings = race("30/40 41/50", 0);
  assert.deepEqual(told(standings.update({ seat: 1, score: 43, moves: 52 })), [
    "warning: Bob has 9 cards to go.",
  ]);
  assert.deepEqual(standings.update({ seat: 1, score: 44, moves: 53 }), []);
  assert.deepEqual(standings.update({ seat: 0, score: 43, moves: 60 }), []);
  assert.deepEqual(told(standings.update({ seat: 1, status: "ended" })), [
    "other: Bob has stopped at 44.",
  ]);
  assert.equal(standings.rows[0].toGo, null);
});

/** The seconds that tick and the words said, read every 100 ms. */
function run(clock, from, to) {
  const heard = [];
  for (let now = from; now < to; now += 100) {
    const { left, ticked, words } = clock.read(now);
    if (ticked) heard.push(words || left);
  }
  return heard.join(" ");
}

const times = (closes_in_ms, paused_ms = 0) => ({ starts_in_ms: null, closes_in_ms, paused_ms });

test("each of the last ten seconds ticks once, though the server corrects the clock", () => {
  const clock = new RaceClock();
  clock.set(times(12_000), 0);
  assert.equal(run(clock, 0, 2100), "10 seconds left.");
  clock.set(times(10_200), 2100);
  assert.equal(run(clock, 2100, 20_000), "9 8 7 6 5 seconds left. 4 3 2 1");
  assert.equal(clock.read(20_000).isEnding, false);
});

test("the last seconds stand still in a pause", () => {
  const clock = new RaceClock();
  clock.set(times(13_000, 10_000), 0);
  assert.equal(run(clock, 0, 11_000), "3 seconds left.");
  assert.equal(run(clock, 11_000, 14_000), "2 1");
});
