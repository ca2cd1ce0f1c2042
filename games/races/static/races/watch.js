// A spectator's page. It becomes the result page when the race is over.

import { written } from "../web/duration.js";
import { part, write } from "../play/elements.js";
import { Socket } from "../play/socket.js";
import { Lanes } from "./lanes.js";

/** @import {SocketEvent} from "../play/messages.js" */

const lanes = new Lanes(part("lanes"), (news) => write("commentary", news));
/** @type {number | null} */ let startsAt = null;
/** @type {number | null} */ let closesAt = null;
let resumesAt = 0;
let timer = 0;

function showTime() {
  const now = Math.max(performance.now(), resumesAt);
  if (closesAt === null) return write("race-clock", "Waiting to start");
  if (startsAt !== null && now < startsAt)
    return write("race-clock", `Starting in ${Math.ceil((startsAt - now) / 1000)}`);
  write("race-clock", `${written(Math.max(0, Math.ceil((closesAt - now) / 1000)))} left`);
}

/** @param {SocketEvent} message */
function hear(message) {
  if (message.type === "close") {
    write("reconnecting", message.detail ?? "Offline. Trying again.");
    part("reconnecting").hidden = false;
  }
  if (message.type === "rival") lanes.update(message);
  if (message.type !== "race") return;
  if (["finished", "aborted"].includes(message.status)) return location.reload();
  const at = (/** @type {number | null} */ ms) => (ms === null ? null : performance.now() + ms);
  [startsAt, closesAt] = [at(message.starts_in_ms), at(message.closes_in_ms)];
  resumesAt = at(message.paused_ms) ?? 0;
  part("reconnecting").hidden = true;
  lanes.seat(message.players, null);
  showTime();
  timer ||= setInterval(showTime, 250);
}

new Socket(part("watch").dataset.socket ?? "", hear).start();
