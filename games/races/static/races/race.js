// What a race adds to the table: readiness, the waiting room, the lanes and the result.

import { sound } from "../play/sound.js";
import { table } from "../play/table.js";
import { showDeadlines } from "./deadlines.js";
import { showRoom } from "./room.js";
import { showStrip } from "./strip.js";

/** @import {Race} from "../play/messages.js" */

const TITLE = document.title;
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

showStrip(table);
showDeadlines(table);
table.on("state", declareReadiness);
table.on("race", (news) => {
  const isOver = ["finished", "aborted"].includes(news.status);
  const isNews = race && (race.status !== news.status || race.rematch !== news.rematch);
  race = news;
  if (news.status === "waiting") showRoom(news);
  signal();
  if (isOver && isNews) void table.showOutcome();
});
document.addEventListener("visibilitychange", () => {
  declareReadiness();
  signal();
});
