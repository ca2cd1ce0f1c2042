// Says what is about to end a race, or a racer's game, while there is still time to prevent it.

import { _ } from "../web/language.js";
import { written } from "../web/duration.js";
import { nameOf } from "./labels.js";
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
        ? ["offline", _("Get back within %(time)s, or your game may end.", { time: seconds(left) })]
        : [
            "late",
            _(
              "Offline for over a minute. Unless the site is down, your game has ended as it stood.",
            ),
          ];
    }
    if (now < resumesAt)
      return [
        "paused",
        _("The site was down. The clock starts again in %(time)s.", {
          time: seconds(resumesAt - now),
        }),
      ];
    if (now < halfWonAt + READING_MS) return ["half", _("Half have won. This is the last minute.")];
    if (now >= firstMoveBy) return ["", ""];
    const left = seconds(firstMoveBy - now);
    if (!table.seq)
      return ["own", _("Make a move within %(time)s, or the race is off.", { time: left })];
    const [name] = idleRivals.values();
    return name
      ? [
          "rival",
          _("%(name)s has %(time)s to make a move, or the race is off.", { name, time: left }),
        ]
      : ["", ""];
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
    for (const racer of race.players) {
      const { seat, moves } = racer;
      if (seat !== race.you && !moves) idleRivals.set(seat, nameOf(racer));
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
