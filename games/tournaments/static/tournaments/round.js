// What a round adds to the table: one's place, the racers nearby, the last minute, and the way on.

import { part, write } from "../play/elements.js";
import { sound } from "../play/sound.js";
import { table } from "../play/table.js";
import { written } from "../web/duration.js";
import { RaceClock } from "../races/clock.js";
import { showDeadlines } from "../races/deadlines.js";
import { Lanes } from "../races/lanes.js";
import { RunningOrder } from "../races/standings.js";
import { ownScore, showLastSeconds, tell } from "../races/strip.js";
import { Feed } from "./feed.js";
import { neighbours } from "./neighbours.js";
import { ordinal } from "./words.js";

/** @import {Racer} from "../play/messages.js" */

const READING_MS = 2500;
const CLOCK_MS = 100;
const { id = "", home = "", finished } = part("round-strip").dataset;

function showNeighbours() {
  const standings = new RunningOrder(Number(part("lanes").dataset.cards));
  const lanes = new Lanes(part("lanes"), standings);
  /** @type {Map<number, Racer>} */ const known = new Map();
  /** @type {number[]} */ let shown = [];
  /** @type {number | null} */ let ownSeat = null;
  let field = 0;
  let isDue = false;

  function draw() {
    isDue = false;
    // One's own score follows the cards as they are drawn. One's place is the server's word.
    const score = ownScore(table);
    const racers = shown
      .flatMap((seat) => known.get(seat) ?? [])
      .map((racer) => (racer.seat === ownSeat && table.view ? { ...racer, score } : racer));
    const news = standings.place(racers, ownSeat);
    lanes.draw(news, neighbours(standings.rows));
    tell(table, news);
    const place = standings.rows.find(({ isOwn }) => isOwn)?.place;
    if (field) write("own-place", place ? `${ordinal(place)} of ${field}` : `A field of ${field}`);
  }

  // Once for a burst of messages, and after the frame that moves a card.
  function drawSoon() {
    if (!isDue) requestAnimationFrame(() => setTimeout(draw));
    isDue = true;
  }

  table.on("change", drawSoon);
  table.on("race", (race) => {
    for (const racer of race.players) known.set(racer.seat, racer);
    [shown, ownSeat, field] = [race.players.map(({ seat }) => seat), race.you, race.field];
    drawSoon();
  });
  table.on("rival", (message) => {
    const rival = /** @type {typeof message & Racer & {shown?: number[]}} */ (message);
    known.set(rival.seat, rival);
    shown = rival.shown ?? shown;
    drawSoon();
  });
  showLastSeconds(table, standings);
}

function showLastMinute() {
  const round = part("round-note").dataset.words ?? "";
  const clock = new RaceClock();
  let hasBegun = false;
  let shown = round;

  function draw() {
    const isShown = hasBegun && table.inPlay;
    const left = written(clock.read(performance.now()).left ?? 0);
    const words = isShown ? `Half have won. Last minute: ${left}` : round;
    part("round-words").classList.toggle("last-minute", isShown);
    if (words !== shown) write("round-note", (shown = words));
  }

  setInterval(draw, CLOCK_MS);
  table.on("race", (race) => clock.set(race, performance.now()));
  table.on("state", (state) => table.inPlay && clock.set(state, performance.now()));
  table.on("race", (race) => {
    if (race.last_minute && !hasBegun && table.inPlay) {
      table.announce("Half have won. This is the last minute.");
      sound("warning");
    }
    hasBegun = race.last_minute;
    draw();
  });
}

/** To the standings once the game is over, or straight to the next table if that comes first. */
function moveOn() {
  let isOver = false;
  let hasRead = false;
  // While the server is away, leaving would end on the browser's own error page.
  const leave = () =>
    hasRead &&
    feed.tournament &&
    !feed.trouble &&
    dispatchEvent(new CustomEvent("stale", { detail: home }));
  const feed = new Feed(id, leave, (dealt) => {
    if (dealt.game !== table.setup.id)
      dispatchEvent(new CustomEvent("stale", { detail: dealt.table }));
  });
  for (const type of /** @type {const} */ (["state", "ack"])) {
    table.on(type, async ({ status }) => {
      if (isOver || (status !== "won" && status !== "ended")) return;
      isOver = true;
      await table.showOutcome();
      await new Promise((resolve) => setTimeout(resolve, READING_MS));
      hasRead = true;
      leave();
    });
  }
}

showNeighbours();
showLastMinute();
showDeadlines(table);
if (finished === undefined) moveOn();
