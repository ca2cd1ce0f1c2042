// The lane above a daily's cards: a finished run's score at the player's own time, and the gap.

import { written } from "../web/duration.js";
import { _ } from "../web/language.js";
import { dialog, onAction, part, write } from "../play/elements.js";
import { recall, remember } from "../play/storage.js";
import { table } from "../play/table.js";

const TICK_MS = 250;
const strip = part("chase");
/** When each score was first reached. @type {[ms: number, score: number][]} */
const curve = JSON.parse(strip.dataset.curve ?? "");
const cards = Number(strip.dataset.cards);

function draw() {
  const [reachedAt, theirs] = curve.findLast(([ms]) => ms <= 1000 * table.seconds) ?? curve[0];
  const own = Math.max(table.score, curve[0][1]);
  strip.style.setProperty("--done", String(theirs / cards));
  strip.style.setProperty("--own", String(own / cards));
  const gap = theirs === cards ? -1 : own - theirs; // A run that has won was there first.
  const lead = gap ? (gap > 0 ? "ahead" : "behind") : "level";
  const values = { gap: Math.abs(gap), time: written(Math.floor(reachedAt / 1000)) };
  const words = {
    ahead: _("You’re %(gap)s ahead", values),
    behind: _("You’re %(gap)s behind", values),
    level: _("You’re level"),
  };
  strip.dataset.lead = lead;
  write("chase-score", String(theirs));
  write("chase-gap", theirs === cards ? _("Won in %(time)s", values) : words[lead]);
}

/** @param {boolean} isOff */
function turn(isOff) {
  strip.hidden = isOff;
  part("show-lane").hidden = !isOff;
}

onAction("lane", () => {
  turn(!strip.hidden);
  remember("no-lane", strip.hidden);
  dialog("menu").close();
});
turn(recall("no-lane", false));
draw();
table.on("state", draw);
setInterval(draw, TICK_MS);
