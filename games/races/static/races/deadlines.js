// Says what is about to end a race, or a racer's game, while there is still time to prevent it.

import { written } from "../web/duration.js";
import { part } from "../play/elements.js";

/** @import {Table} from "../play/table.js" */

const READING_MS = 8000;

/** @param {number} ms */
const seconds = (ms) => written(Math.max(0, Math.ceil(ms / 1000)));

/** @param {Table} table */
export function showDeadlines(table) {
  const note = part("deadline");
  const absenceMs = 1000 * Number(note.dataset.absence);
  /** @type {Map<number, string>} */ const idleRivals = new Map();
  let firstMoveBy = 0;
  let resumesAt = 0;
  let halfWonAt = -Infinity;
  let heardAt = 0;
  let isOffline = false;
  let subject = "";

  /** What the note is about, and its words. @param {number} now */
  function wording(now) {
    if (!table.inPlay) return ["", ""];
    if (isOffline && !part("offline").hidden) {
      // Date.now() runs on while a device sleeps, as the server's count does.
      const left = heardAt + absenceMs - Date.now();
      return left > 0
        ? ["offline", `Get back within ${seconds(left)}, or your game may end.`]
        : [
            "late",
            "Offline for over a minute. Unless the site is down, your game has ended as it stood.",
          ];
    }
    if (now < resumesAt)
      return [
        "paused",
        `The site was down. The clock starts again in ${seconds(resumesAt - now)}.`,
      ];
    if (now < halfWonAt + READING_MS) return ["half", "Half have won. This is the last minute."];
    if (now >= firstMoveBy) return ["", ""];
    const left = seconds(firstMoveBy - now);
    if (!table.seq) return ["own", `Make a move within ${left}, or the race is off.`];
    const [name] = idleRivals.values();
    return name ? ["rival", `${name} has ${left} to make a move, or the race is off.`] : ["", ""];
  }

  function show() {
    const [about, words] = wording(performance.now());
    if (about && about !== subject) table.announce(words);
    subject = about;
    note.hidden = !words;
    if (note.textContent !== words) note.textContent = words;
  }

  table.on("race", (race) => {
    const now = performance.now();
    firstMoveBy = now + (race.first_move_in_ms ?? 0);
    resumesAt = now + race.paused_ms;
    if (race.last_minute && halfWonAt < 0) halfWonAt = now;
    idleRivals.clear();
    for (const { seat, name, moves } of race.players) {
      if (seat !== race.you && !moves) idleRivals.set(seat, name);
    }
  });
  table.on("rival", ({ seat, moves }) => moves && idleRivals.delete(seat));
  for (const type of /** @type {const} */ (["state", "ack", "pong"])) {
    table.on(type, () => {
      heardAt = Date.now();
      isOffline = false;
    });
  }
  table.on("close", () => (isOffline = true));
  setInterval(show, 250);
}
