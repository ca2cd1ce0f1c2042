// A race for a crowd to follow: the track in live order, the clock and the commentary.

import { _, ngettext } from "../web/language.js";
import { written } from "../web/duration.js";
import { part, write } from "../play/elements.js";
import { labelled } from "./labels.js";
import { dealtBy, isOffline, stateOf } from "./lanes.js";
import { Rows } from "./rows.js";
import { fill } from "./templates.js";

/** @import {Spectator} from "./spectator.js" */
/** @import {News, Standing} from "./standings.js" */

const lanes = new Rows(part("track"), "track-lane");

/** @param {Spectator} spectator @param {News[]} news */
export function showTrack(spectator, news) {
  const { standings, race } = spectator;
  const { rows, cards } = standings;
  lanes.arrange(rows.map(({ seat }) => seat)).forEach((lane, at) => {
    lane.className = spectator.colourOf(rows[at].seat);
    draw(lane, rows[at], cards);
  });
  const unseen = (race?.field ?? 0) - rows.length;
  write(
    "behind",
    unseen > 0 ? ngettext("and %(count)s more racer", "and %(count)s more racers", unseen) : "",
  );
  if (news.length) write("commentary", news[0].words); // The best-placed racer's.
}

/** @param {HTMLElement} lane @param {Standing} standing @param {number} cards */
function draw(lane, standing, cards) {
  const { status, place, score, seconds } = standing;
  // A room's spectator learns the time of a win only with the race's next account of itself.
  const isTimed = status === "won" && Number.isFinite(seconds);
  const state = isTimed ? written(Math.floor(seconds)) : stateOf(standing) || dealtBy(standing);
  lane.classList.toggle("offline", isOffline(standing));
  lane.classList.toggle("own", standing.isOwn);
  lane.classList.toggle("far", score > cards / 2);
  Object.assign(lane.dataset, { status, place: place ?? "" });
  lane.style.setProperty("--done", String(score / cards));
  fill(lane, { ...labelled(standing), place: place ?? "", score, state });
}

/** @param {string} words @param {number | null} seconds Null hides the clock. */
export function showClock(words, seconds, isUrgent = false) {
  part("big-clock").hidden = seconds === null;
  part("big-clock").classList.toggle("ending", isUrgent);
  write("clock-words", words);
  write("clock-time", written(seconds ?? 0));
}

/** @param {Spectator} spectator */
export function showRaceClock({ clock, race }) {
  const { startsIn, left, isEnding } = clock.read(performance.now());
  if (startsIn) showClock(_("Cards in"), startsIn);
  else if (race?.last_minute) showClock(_("Half have won. Last minute"), left, true);
  else showClock(_("Time left"), left, isEnding);
}
