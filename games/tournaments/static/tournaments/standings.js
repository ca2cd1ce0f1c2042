// The standings: each player's place, what the last round gave them, and their points.

import { _, pgettext } from "../web/language.js";
import { nameOf } from "../races/labels.js";
import { Rows } from "../races/rows.js";
import { fill } from "../races/templates.js";

/** @import {Entrant, Tournament} from "./feed.js" */

/** A computer’s is in its name. @param {Entrant} entrant */
export const labelOf = ({ guest, bot }) => (bot ? _("bot") : guest ? _("guest") : "");

/** As they stood without the last round's points. @param {Entrant[]} entrants */
export function beforeRound(entrants) {
  const earlier = entrants.map((each) => ({ ...each, points: each.points - (each.gained ?? 0) }));
  return earlier.sort((a, b) => b.points - a.points).map((each) => ({ ...each, rank: 0 }));
}

export class Standings {
  #rows;
  #more;

  /** @param {HTMLElement} list The element after it counts those who are left out. */
  constructor(list) {
    this.#rows = new Rows(list, "entrant");
    this.#more = /** @type {HTMLElement} */ (list.nextElementSibling);
  }

  /** @param {Tournament} tournament @param {Entrant[]} entrants Those to show. */
  draw({ phase, format, count, you }, entrants) {
    const hasResults = phase !== "lobby";
    const hasPoints = hasResults && format === "points";
    this.#rows.arrange(entrants.map(({ id }) => id)).forEach((row, at) => {
      const { id, rank, points, gained, out, left, away } = entrants[at];
      const place = (hasResults && rank) || "";
      const isBreak = phase === "break";
      const note = hasPoints
        ? isBreak && gained !== null && `+${gained}`
        : isBreak && pgettext("knockout", "through");
      row.dataset.place = String(place);
      row.classList.toggle("own", id === you?.id);
      row.classList.toggle("away", phase !== "finished" && (out || left || away));
      fill(row, {
        place,
        name: nameOf(entrants[at]),
        label: labelOf(entrants[at]),
        gained:
          isBreak && (out || left)
            ? out
              ? pgettext("knockout", "out")
              : _("has left")
            : away
              ? _("away")
              : note || "",
        points: hasPoints ? points : "",
      });
    });
    const unseen = count - entrants.length;
    this.#more.textContent = unseen > 0 ? _("and %(count)s more", { count: unseen }) : "";
  }
}
