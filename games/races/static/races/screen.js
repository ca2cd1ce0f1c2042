// A race as spectators see it. It stays with the room from one rematch to the next.

import { part, write } from "../play/elements.js";
import { labelled } from "./labels.js";
import { fetchResult, showCrowd, showScene } from "./scenes.js";
import { Spectator } from "./spectator.js";
import { showClock, showRaceClock, showTrack } from "./track.js";

/** @import {Race} from "../play/messages.js" */
/** @import {News} from "./standings.js" */

const list = new Intl.ListFormat("en");
const { race: first = "", cards } = part("screen").dataset;
const follow = (/** @type {string} */ id) => new Spectator(id, Number(cards), show);
let shown = follow(first);
/** The rematch on offer. The last result stays up until it starts. @type {Spectator | null} */
let offered = null;

function followRematch() {
  if (offered?.race && !["waiting", "aborted"].includes(offered.race.status)) {
    shown.stop();
    [shown, offered] = [offered, null];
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
  write("arrivals", `${players.length} of ${seats} seats taken`);
}

/** @param {Race} race */
function showResult({ id }) {
  showScene("podium");
  void fetchResult("result", id);
  const names = offered?.race?.status === "waiting" ? offered.race.players.map((p) => p.name) : [];
  write("awaited", names.length ? `Ready for a rematch: ${list.format(names)}.` : "");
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
  }
}

setInterval(
  () => (part("screen").dataset.scene === "race" ? showRaceClock(shown) : showClock("", null)),
  100,
);
