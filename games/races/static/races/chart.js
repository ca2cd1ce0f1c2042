// Everyone's score over time, drawn as the race goes on. The server gives it as far as it had got.

import "../web/plot.js";

/** @import {LinePlot, Mark} from "../web/plot.js" */
/** @import {Racer} from "../play/messages.js" */
/** @import {Spectator} from "./spectator.js" */

const LONG_WAY_BACK = 5; // As in story.py.
const LEAST_MS = 30_000;
const LEAST_CARDS = 8;

export class Chart {
  /** @type {Map<number, number[][]>} */ #points;
  /** @type {Mark[]} */ #marks;
  /** By seat: the figures last seen, and the mark of a setback that they are still in. */
  #last = /** @type {Map<number, Racer & {mark?: Mark}>} */ (new Map());
  /** @type {LinePlot} */ #element;
  #label = "";

  /** @param {LinePlot} element */
  constructor(element) {
    /** @type {{label: string, curves: {seat: number, points: number[][]}[], marks?: Mark[]}} */
    const { label, curves, marks = [] } = JSON.parse(element.dataset.plot ?? "");
    this.#points = new Map(curves.map((each) => [each.seat, each.points]));
    [this.#element, this.#label, this.#marks] = [element, label, marks];
  }

  /** For the next race. */
  clear() {
    [this.#points, this.#marks, this.#last] = [new Map(), [], new Map()];
  }

  /** @param {Spectator} spectator */
  draw(spectator) {
    const { rows, cards } = spectator.standings;
    const elapsed = spectator.clock.elapsed(spectator.race?.minutes ?? 0, performance.now());
    const ms = Math.max(
      elapsed,
      ...[...this.#points.values()].map((each) => each.at(-1)?.[0] ?? 0),
    );
    const curves = rows.map((row) => {
      const colour = spectator.colourOf(row.seat);
      const points = this.#follow(row, ms, colour);
      const end = row.status === "playing" ? [[ms, points[points.length - 1][1]]] : [];
      return { points: [...points, ...end], class: colour, steps: true };
    });
    // The axis grows with the race, so that its first few cards show.
    const top = Math.min(cards, 4 * Math.ceil(Math.max(LEAST_CARDS, 1.2 * rows[0].score) / 4));
    this.#element.draw({
      label: this.#label,
      x: { max: Math.max(LEAST_MS, 1.05 * ms), clock: true },
      y: { max: top, ticks: [0, top / 2, top].map((n) => [n, String(n)]) },
      curves,
      marks: this.#marks,
    });
  }

  /** @param {Racer} row @param {number} ms @param {string} colour */
  #follow(row, ms, colour) {
    const { seat, score, undos, backing, stuck } = row;
    const points = this.#points.get(seat) ?? [[0, score]];
    if (score > points[points.length - 1][1]) points.push([ms, score]);
    this.#points.set(seat, points);

    const last = this.#last.get(seat);
    let mark = last?.mark;
    if (last && !mark && (undos > last.undos || (stuck && !last.stuck)))
      this.#marks.push((mark = { x: ms, y: score, class: colour }));
    if (mark && (stuck || backing >= LONG_WAY_BACK)) mark.diamond = true;
    this.#last.set(seat, { ...row, mark: stuck || backing ? mark : undefined });
    return points;
  }
}
