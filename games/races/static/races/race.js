// What a race adds to the table: readiness, the waiting room, the lanes and the result.

import { part } from "../play/elements.js";
import { sound } from "../play/sound.js";
import { table } from "../play/table.js";
import { showDeadlines } from "./deadlines.js";
import { Lanes } from "./lanes.js";
import { showRoom } from "./room.js";

/** @import {Race} from "../play/messages.js" */

const TITLE = document.title;
const lanes = new Lanes(part("lanes"), table.announce);
/** @type {Race | null} */
let race = null;

function declareReadiness() {
  if (table.status === "waiting") table.send({ type: "ready", ready: !document.hidden });
}

// A host who has switched away to send the link learns from the tab that somebody has come.
function signal() {
  const racers = document.hidden && race?.status === "waiting" ? race.players : [];
  const rival = racers.find(({ seat, ready }) => ready && seat !== race?.you);
  const title = rival ? `● ${rival.name} is waiting for you` : TITLE;
  if (rival && document.title !== title) sound("up");
  document.title = title;
}

// One's own lane follows the cards as they are drawn, not the server's answer.
function ownProgress() {
  const heights = table.view?.tableau.map((pile) => pile.length);
  return heights && { score: Number(part("score").textContent), moves: table.seq, heights };
}

showDeadlines(table);
table.on("state", declareReadiness);
table.on("change", () => lanes.update({ seat: race?.you ?? -1, ...ownProgress() }));
table.on("rival", (rival) => lanes.update(rival));
table.on("race", (news) => {
  const isOver = ["finished", "aborted"].includes(news.status);
  const isNews = race && (race.status !== news.status || race.rematch !== news.rematch);
  race = news;
  const racers = news.players;
  lanes.seat(
    racers.map((racer) => (racer.seat === news.you ? { ...racer, ...ownProgress() } : racer)),
    news.you,
  );
  if (news.status === "waiting") showRoom(news);
  part("lanes").dataset.status = news.status;
  signal();
  if (isOver && isNews) void table.showOutcome();
});
document.addEventListener("visibilitychange", () => {
  declareReadiness();
  signal();
});
