// The strip above the cards: the lanes, their signals, the last ten seconds, and the list of everybody.

import { dialog, onAction, part, write } from "../play/elements.js";
import { sound } from "../play/sound.js";
import { Lanes } from "./lanes.js";
import { RaceClock } from "./clock.js";
import { showDeadlines } from "./deadlines.js";
import { offerReactions } from "./reactions.js";
import { RunningOrder } from "./standings.js";

/** @import {Racer} from "../play/messages.js" */
/** @import {Table} from "../play/table.js" */
/** @import {News} from "./standings.js" */

const CLOCK_MS = 100;

/** @param {Table} table */
export function showStrip(table) {
  const standings = new RunningOrder(Number(part("lanes").dataset.cards));
  const lanes = new Lanes(part("lanes"), standings);
  const fullLanes = new Lanes(part("full-lanes"), standings);
  /** @type {number | null} */ let ownSeat = null;
  /** In a round: the racers heard of, and which of them are now the leaders and neighbours. */
  const known = /** @type {Map<number, Racer>} */ (new Map());
  /** @type {number[] | null} */ let near = null;
  let isDue = false;

  /** @param {News[]} news */
  function show(news) {
    lanes.draw(news);
    if (dialog("racers").open) fullLanes.draw(news);
    for (const { words } of news) table.announce(words);
    const kind = news.map((each) => each.kind).find((each) => each !== "other");
    if (kind && table.inPlay) sound(kind);
  }

  // One's own lane follows the cards as they are drawn, not the server's answer.
  function ownProgress() {
    const { view, score, seq, heights } = table;
    return view ? { score, moves: seq, heights } : {};
  }

  function draw() {
    isDue = false;
    if (ownSeat === null) return;
    const own = { seat: ownSeat, ...ownProgress() };
    const racers = near?.flatMap((seat) => known.get(seat) ?? []);
    const placed = racers?.map((racer) => (racer.seat === ownSeat ? { ...racer, ...own } : racer));
    show(placed ? standings.place(placed, ownSeat) : standings.update(own));
  }

  // Once for a burst of messages, and after the frame that moves a card.
  function drawSoon() {
    if (!isDue) requestAnimationFrame(() => setTimeout(draw));
    isDue = true;
  }

  table.on("change", drawSoon);
  table.on("rows", ({ rows }) => ownSeat && show(standings.update({ seat: ownSeat, rows })));
  table.on("rival", (message) => {
    if (!near) return show(standings.update(message));
    const rival = /** @type {typeof message & Racer & {shown?: number[]}} */ (message);
    known.set(rival.seat, rival);
    near = rival.shown ?? near;
    drawSoon();
  });
  table.on("race", ({ players, you, status, kind }) => {
    ownSeat = you;
    part("race-strip").hidden = status === "waiting";
    if (kind !== "round") return show(standings.seat(players, you, ownProgress()));
    for (const racer of players) known.set(racer.seat, racer);
    near = players.map(({ seat }) => seat);
    draw();
  });
  onAction("racers", () => {
    fullLanes.draw();
    // After the dialog that the button may be in has closed and given the focus back.
    setTimeout(() => dialog("racers").open || dialog("racers").showModal());
  });
  showLastSeconds(table, standings);
  showDeadlines(table);
  if (document.getElementById("tray")) offerReactions(table);
}

/** @param {Table} table @param {RunningOrder} standings */
function showLastSeconds(table, standings) {
  const clock = new RaceClock();
  let isLastMinute = false;
  table.on("race", (race) => {
    clock.set(race, performance.now());
    if (race.last_minute && !isLastMinute && table.inPlay) sound("warning");
    isLastMinute = race.last_minute;
  });
  // A device that has slept learns the time from its game's state.
  table.on("state", (state) => table.inPlay && clock.set(state, performance.now()));
  setInterval(() => {
    const { left, isEnding, ticked, words } = clock.read(performance.now());
    part("last-seconds").toggleAttribute("hidden", !(isEnding || (isLastMinute && left)));
    if (left) write("last-seconds", String(left));
    if (ticked) sound("tick");
    if (words) table.announce(`${words} ${standings.summary}`);
  }, CLOCK_MS);
}
