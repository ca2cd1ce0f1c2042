// The strip above the cards: the lanes, their signals, the last ten seconds, and the list of everybody.

import { dialog, onAction, part, write } from "../play/elements.js";
import { scoreOf } from "../play/goals.js";
import { sound } from "../play/sound.js";
import { Lanes } from "./lanes.js";
import { RaceClock } from "./clock.js";
import { RunningOrder } from "./standings.js";

/** @import {Table} from "../play/table.js" */
/** @import {News} from "./standings.js" */

const CLOCK_MS = 100;

/** @param {Table} table */
export function showStrip(table) {
  const standings = new RunningOrder(Number(part("lanes").dataset.cards));
  const lanes = new Lanes(part("lanes"), standings);
  const fullLanes = new Lanes(part("full-lanes"), standings);
  /** @type {number | null} */ let ownSeat = null;

  /** @param {News[]} news */
  function show(news) {
    lanes.draw(news);
    if (dialog("racers").open) fullLanes.draw(news);
    tell(table, news);
  }

  // One's own lane follows the cards as they are drawn, not the server's answer.
  function ownProgress() {
    const heights = table.view?.tableau.map((pile) => pile.length);
    return heights && { score: ownScore(table), moves: table.seq, heights };
  }

  let isDue = false;
  function showOwnProgress() {
    isDue = false;
    if (ownSeat !== null) show(standings.update({ seat: ownSeat, ...ownProgress() }));
  }

  table.on("change", () => {
    // A timer set in a frame runs once that frame is painted, so the card moves first.
    if (!isDue) requestAnimationFrame(() => setTimeout(showOwnProgress));
    isDue = true;
  });
  table.on("rival", (rival) => show(standings.update(rival)));
  table.on("race", ({ players, you, status }) => {
    ownSeat = you;
    show(standings.seat(players, you, ownProgress()));
    part("race-strip").hidden = status === "waiting";
  });
  onAction("racers", () => {
    fullLanes.draw();
    // After the dialog that the button may be in has closed and given the focus back.
    setTimeout(() => dialog("racers").open || dialog("racers").showModal());
  });
  showLastSeconds(table, standings);
}

/** As drawn, which may be ahead of the server. @param {Table} table */
export const ownScore = ({ confirmed, setup, view }) =>
  Math.max(confirmed.score, view ? scoreOf(setup.rules, view) : 0);

/** Says it to a screen reader, and plays its sound. @param {Table} table @param {News[]} news */
export function tell(table, news) {
  for (const { words } of news) table.announce(words);
  const kind = news.map((each) => each.kind).find((each) => each !== "other");
  if (kind && table.inPlay) sound(kind);
}

/** @param {Table} table @param {RunningOrder} standings */
export function showLastSeconds(table, standings) {
  const clock = new RaceClock();
  table.on("race", (race) => clock.set(race, performance.now()));
  // A device that has slept learns the time from its game's state.
  table.on("state", (state) => table.inPlay && clock.set(state, performance.now()));
  setInterval(() => {
    const { left, isEnding, ticked, words } = clock.read(performance.now());
    part("last-seconds").toggleAttribute("hidden", !isEnding);
    if (isEnding) write("last-seconds", String(left));
    if (ticked) sound("tick");
    if (words) table.announce(`${words} ${standings.summary}`);
  }, CLOCK_MS);
}
