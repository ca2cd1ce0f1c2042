// What a race adds to the table: readiness, the waiting room, the lanes and the result.

import { _ } from "../web/language.js";
import { sound } from "../play/sound.js";
import { table } from "../play/table.js";
import { nameOf } from "./labels.js";
import { askForName, showRoom } from "./room.js";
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
  const title = rival ? "● " + _("%(name)s is waiting for you", { name: nameOf(rival) }) : TITLE;
  if (rival && document.title !== title) sound("up");
  document.title = title;
}

showStrip(table);
askForName();
table.on("state", declareReadiness);
table.on("race", (news) => {
  const isOver = ["finished", "aborted"].includes(news.status);
  const isNews = race && (race.status !== news.status || race.rematch !== news.rematch);
  const hasWon = news.players.some(({ seat, rank }) => seat === news.you && rank === 1);
  if (hasWon && race?.status !== "finished" && race && table.status !== "won") sound("won");
  race = news;
  // The result's chart comes as markup, whose own script would not run.
  if (news.status !== "waiting") import("../web/plot.js").catch(() => {});
  if (news.status === "waiting") showRoom(news);
  signal();
  if (isOver && isNews) void table.showOutcome();
});
document.addEventListener("visibilitychange", () => {
  declareReadiness();
  signal();
});
