// A spectator's page. It becomes the result page when the race is over.

import { written } from "../web/duration.js";
import { part, write } from "../play/elements.js";
import { Socket } from "../play/socket.js";
import { Lanes } from "./lanes.js";
import { RaceClock } from "./clock.js";
import { Standings } from "./standings.js";

/** @import {SocketEvent} from "../play/messages.js" */
/** @import {News} from "./standings.js" */

const standings = new Standings(Number(part("lanes").dataset.cards));
const lanes = new Lanes(part("lanes"), standings);
const clock = new RaceClock();
let timer = 0;

/** @param {News[]} news */
function show(news) {
  lanes.draw(news);
  if (news.length) write("commentary", news.map(({ words }) => words).join(" "));
}

function showTime() {
  const { startsIn, left, isEnding, words } = clock.read(performance.now());
  part("race-clock").classList.toggle("ending", isEnding);
  if (words) write("commentary", `${words} ${standings.summary}`);
  if (left === null) write("race-clock", "Waiting to start");
  else write("race-clock", startsIn ? `Starting in ${startsIn}` : `${written(left)} left`);
}

/** @param {SocketEvent} message */
function hear(message) {
  if (message.type === "close") {
    write("reconnecting", message.detail ?? "Offline. Trying again.");
    part("reconnecting").hidden = false;
  }
  if (message.type === "rival") show(standings.update(message));
  if (message.type !== "race") return;
  if (["finished", "aborted"].includes(message.status)) return location.reload();
  clock.set(message, performance.now());
  part("reconnecting").hidden = true;
  show(standings.seat(message.players, null));
  showTime();
  timer ||= setInterval(showTime, 250);
}

new Socket(part("watch").dataset.socket ?? "", hear).start();
