// A spectator's page. It becomes the result page when the race is over.

import { written } from "../web/duration.js";
import { part, write } from "../play/elements.js";
import { Lanes } from "./lanes.js";
import { Spectator } from "./spectator.js";

/** @import {News} from "./standings.js" */

const cards = Number(part("lanes").dataset.cards);
const spectator = new Spectator(part("watch").dataset.race ?? "", cards, show);
const lanes = new Lanes(part("lanes"), spectator.standings);

/** @param {News[]} news */
function show(news) {
  if (["finished", "aborted"].includes(spectator.race?.status ?? ""))
    return dispatchEvent(new Event("stale"));
  write("reconnecting", spectator.trouble);
  part("reconnecting").hidden = !spectator.trouble;
  lanes.draw(news);
  if (news.length) write("commentary", news.map(({ words }) => words).join(" "));
  showTime();
}

function showTime() {
  if (!spectator.race) return;
  const { startsIn, left, isEnding, words } = spectator.clock.read(performance.now());
  part("race-clock").classList.toggle("ending", isEnding);
  if (words) write("commentary", `${words} ${spectator.standings.summary}`);
  if (left === null) write("race-clock", "Waiting to start");
  else write("race-clock", startsIn ? `Starting in ${startsIn}` : `${written(left)} left`);
}

setInterval(showTime, 250);
