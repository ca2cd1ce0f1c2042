/**
 * `<line-plot>`: every plot of the site. A page gives it a Plot as JSON in `data-plot`, which
 * templates/web/plot.html does, or a script calls `draw` as often as the figures change.
 */

import { written } from "./duration.js";

/**
 * @typedef {object} Axis
 * @property {number} [min] 0 unless given.
 * @property {number} max
 * @property {[number, string][]} [ticks] Values, each with its label.
 * @property {boolean} [clock] It is in milliseconds, and chooses its own ticks.
 *
 * @typedef {object} Curve
 * @property {number[][]} points Each is x and y.
 * @property {string} [class] May set the colour, `--lane`.
 * @property {boolean} [steps] It stays level until the next point, as a score does.
 * @property {boolean} [filled] It is closed along the level of 0, to be shaded.
 *
 * @typedef {object} Mark A dot, or with no `y` an upright line.
 * @property {number} x
 * @property {number} [y]
 * @property {string} [class]
 * @property {boolean} [diamond] So that two kinds differ by more than colour.
 *
 * @typedef {{label: string, x: Axis, y: Axis, curves: Curve[], marks?: Mark[]}} Plot
 * `label` says in words what it shows.
 */

const CLOCK_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800];

/**
 * @param {string} name @param {Record<string, string | number | undefined>} attributes
 * @param {(Node | string)[]} children
 */
function shape(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes))
    if (value !== undefined) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

/** How far along its axis a value is, in hundredths. @param {Axis} axis @param {number} value */
const along = ({ min = 0, max }, value) => (max > min ? (100 * (value - min)) / (max - min) : 50);

/** @param {Axis} axis @returns {[number, string][]} */
function ticksOf({ ticks = [], clock, max }) {
  if (!clock) return ticks;
  const step = CLOCK_STEPS.find((seconds) => max <= seconds * 5000) ?? 3600 * Math.ceil(max / 18e6);
  const length = Math.floor(max / 1000 / step) + 1;
  return Array.from({ length }, (_, n) => [1000 * n * step, written(n * step)]);
}

export class LinePlot extends HTMLElement {
  /** @type {Axis} */
  #x = { max: 0 };

  connectedCallback() {
    if (this.dataset.plot) this.draw(JSON.parse(this.dataset.plot));
  }

  /** @param {Plot} plot */
  draw({ label, x, y, curves, marks = [] }) {
    this.#x = x;
    const across = (/** @type {number} */ value) => along(x, value);
    const down = (/** @type {number} */ value) => 100 - along(y, value);
    const guides = ticksOf(y).flatMap(([value, text]) => [
      shape("line", { x2: "100%", y1: `${down(value)}%`, y2: `${down(value)}%` }),
      shape("text", { x: -8, y: `${down(value)}%`, dy: ".35em", "text-anchor": "end" }, text),
    ]);
    const labels = ticksOf(x).map(([value, text]) => {
      const at = across(value);
      const anchor = at < 5 ? "start" : at > 95 ? "end" : "middle";
      return shape("text", { x: `${at}%`, y: "100%", dy: "1.5em", "text-anchor": anchor }, text);
    });
    const paths = curves.map((curve) => {
      const parts = curve.points.map(
        ([a, b], n) =>
          `${n ? (curve.steps ? "H" : "L") : "M"}${across(a)}${n && curve.steps ? "V" : " "}${down(b)}`,
      );
      if (curve.filled) parts.push(`V${down(0)}H${across(curve.points[0][0])}Z`);
      return shape("path", { class: curve.class, d: parts.join("") });
    });
    const signs = marks.map((mark) => {
      const [left, attributes] = [`${across(mark.x)}%`, { class: `mark ${mark.class ?? ""}` }];
      if (mark.y === undefined)
        return shape("line", { ...attributes, x1: left, x2: left, y2: "100%" });
      const sign = mark.diamond
        ? shape("polygon", { ...attributes, points: "0,-7 7,0 0,7 -7,0" })
        : shape("circle", { ...attributes, r: 4.5 });
      return shape("svg", { x: left, y: `${down(mark.y)}%` }, sign);
    });
    // Only the curves stretch to fit, so that text and marks keep their size at any width.
    const area = shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...paths);
    const named = { role: "img", "aria-label": label };
    this.replaceChildren(shape("svg", named, ...guides, ...labels, area, ...signs));
  }

  /** The value under a pointer, kept within the axis. @param {number} clientX */
  xAt(clientX) {
    const { left, width } = (this.firstElementChild ?? this).getBoundingClientRect();
    const { min = 0, max } = this.#x;
    return min + (max - min) * Math.max(0, Math.min((clientX - left) / width, 1));
  }
}

customElements.define("line-plot", LinePlot);
