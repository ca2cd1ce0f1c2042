// A race as spectators see it. It stays with the room from one rematch to the next.

import { _, language } from "../web/language.js";
import { Board } from "../play/board.js";
import { part, write } from "../play/elements.js";
import { Chart } from "./chart.js";
import { labelled, nameOf } from "./labels.js";
import { stateOf } from "./lanes.js";
import { showReaction } from "./reactions.js";
import { fetchResult, showCrowd, showScene } from "./scenes.js";
import { Spectator } from "./spectator.js";
import { field, fill, stamp } from "./templates.js";
import { showClock, showRaceClock, showTrack } from "./track.js";

/** @import {Race, SocketEvent} from "../play/messages.js" */
/** @import {LinePlot} from "../web/plot.js" */
/** @import {News} from "./standings.js" */

const list = new Intl.ListFormat(language);
const { race: first = "", cards } = part("screen").dataset;
const rules = JSON.parse(part("rules").textContent ?? "");
const chart = new Chart(/** @type {LinePlot} */ (part("chart").querySelector("line-plot")));
/** In a room that shows its cards, by seat. @type {Map<number, Board>} */
const boards = new Map();

/** @param {string} id */
function follow(id) {
  const spectator = new Spectator(id, Number(cards), show);
  spectator.onOther = (message) => hearOther(spectator, message);
  return spectator;
}

/** @param {Spectator} from @param {SocketEvent} message */
function hearOther(from, message) {
  if (message.type !== "reaction" && message.type !== "table") return;
  const { seat } = message;
  const name = nameOf(from.standings.rows.find((row) => row.seat === seat) ?? { name: "" });
  if (message.type === "reaction") return showReaction(name, message.reaction);
  if (from !== shown || from.race?.status === "finished") return;
  if (!boards.has(seat)) {
    const table = part("tables").appendChild(stamp("live-table"));
    table.classList.add(from.colourOf(seat));
    table.style.order = String(seat);
    fill(table, { name });
    boards.set(seat, new Board(field(table, "board"), rules));
  }
  boards.get(seat)?.show(message.view);
  captionTables();
}

/** The tables take the track's place, so each says how its racer stands. */
function captionTables() {
  for (const row of shown.standings.rows) {
    const table = boards.get(row.seat)?.element.parentElement;
    const words = [`${row.score}/${cards}`, row.leads && _("leading"), stateOf(row)];
    if (table) fill(table, { figures: words.filter(Boolean).join(" · ") });
    table?.style.setProperty("--done", String(row.score / Number(cards)));
  }
}

let shown = follow(first);
/** The rematch on offer. The last result stays up until it starts. @type {Spectator | null} */
let offered = null;

function followRematch() {
  if (offered?.race && !["waiting", "aborted"].includes(offered.race.status)) {
    shown.stop();
    [shown, offered] = [offered, null];
    chart.clear();
  }
  const id = shown.race?.rematch;
  if (id === (offered?.id ?? null)) return;
  offered?.stop();
  offered = id ? follow(id) : null;
}

/** @param {Race} race */
function showLobby({ players, seats }) {
  showScene("lobby");
  const people = players.map((each) => ({ ...labelled(each), id: each.seat, isAway: !each.ready }));
  showCrowd(people, people.length);
  write("arrivals", _("%(taken)s of %(seats)s seats taken", { taken: players.length, seats }));
}

/** @param {Race} race */
function showResult({ id }) {
  showScene("podium");
  boards.clear();
  part("tables").replaceChildren();
  void fetchResult("result", id);
  const names = offered?.race?.status === "waiting" ? offered.race.players.map(nameOf) : [];
  write(
    "awaited",
    names.length ? _("Ready for a rematch: %(names)s.", { names: list.format(names) }) : "",
  );
}

/** @param {News[]} news */
function show(news) {
  followRematch();
  const { race, trouble } = shown;
  write("reconnecting", trouble);
  if (!race) return;
  part("full-result").hidden = race.status !== "finished";
  part("full-result").setAttribute("href", `/races/${race.id}`);
  if (race.status !== "finished") write("awaited", "");
  if (race.status === "aborted") dispatchEvent(new Event("stale"));
  else if (race.status === "waiting") showLobby(race);
  else if (race.status === "finished") showResult(race);
  else {
    showScene("race");
    showTrack(shown, news);
    chart.draw(shown);
    captionTables();
  }
}

setInterval(
  () => (part("screen").dataset.scene === "race" ? showRaceClock(shown) : showClock("", null)),
  100,
);
setInterval(() => part("screen").dataset.scene === "race" && chart.draw(shown), 500);
