// The chance of winning along a game: a plot, and the same figures as a table. A game may have its
// score beside it.

import { part } from "../play/elements.js";
import { _ } from "../web/language.js";
import { percent, pointName } from "./words.js";

/** @import {LinePlot, Plot} from "../web/plot.js" */
/** @import {Review, Scores} from "./words.js" */

import "../web/plot.js";

export class Chart {
  #element = /** @type {LinePlot} */ (part("chart"));
  /** @type {Plot | undefined} */ #plot;
  #seq = 0;

  /**
   * @param {number} last The game's last move.
   * @param {Scores | null} scores @param {(seq: number) => void} seek
   */
  constructor(last, scores, seek) {
    this.last = last;
    this.scores = scores;
    part("review-chances").classList.toggle("scored", Boolean(scores));
    this.#element.onclick = ({ clientX }) => seek(Math.round(this.#element.xAt(clientX)));
  }

  /** @param {Review} review */
  draw({ chances, turning_points }) {
    part("review-chances").hidden = chances.length < 2;
    if (chances.length < 2) return;
    const points = turning_points ?? [];
    const { each = [], most = 1 } = this.scores ?? {};
    const [first, final] = [chances[0], chances[chances.length - 1]];
    const course = _("%(first)s at the deal, %(last)s after move %(seq)s", {
      first: percent(first.chance),
      last: percent(final.chance),
      seq: final.seq,
    });
    this.#plot = {
      label: [course, ...points.map(pointName)].join(". "),
      x: {
        max: this.last,
        ticks: [0, this.last].map((x) => [x, x ? _("move %(seq)s", { seq: x }) : _("the deal")]),
      },
      y: { max: 1, ticks: [0, 0.5, 1].map((y) => [y, percent(y)]) },
      curves: [
        { points: each.map((score, seq) => [seq, score / most]), class: "dashed" },
        { points: chances.map(({ seq, chance }) => [seq, chance]) },
      ],
      marks: points.map(({ seq, kind, after }) => {
        return { x: seq, y: after, class: kind, diamond: kind === "mistake" };
      }),
    };
    this.follow(this.#seq);
    const table = /** @type {HTMLTableSectionElement} */ (part("chart-rows"));
    table.replaceChildren();
    for (const { seq, chance } of chances) {
      const kind = points.find((point) => point.seq === seq)?.kind;
      const names = {
        plain: seq ? _("Move %(seq)s", { seq }) : _("The deal"),
        luck: _("Move %(seq)s, bad luck", { seq }),
        mistake: _("Move %(seq)s, a mistake", { seq }),
      };
      const cells = [names[kind ?? "plain"], percent(chance)];
      const row = table.insertRow();
      for (const text of cells.concat(this.scores ? `${each[seq]}` : []))
        row.insertCell().append(text);
    }
  }

  /** Marks the move that the board shows. @param {number} seq */
  follow(seq) {
    this.#seq = seq;
    const plot = this.#plot;
    if (plot) this.#element.draw({ ...plot, marks: [{ x: seq }, ...(plot.marks ?? [])] });
  }
}
