// Draws the standings as lanes, best first. Each fills towards the finish as its score rises.

import { _, ngettext, pgettext } from "../web/language.js";
import { labelled } from "./labels.js";
import { field, fill, stamp } from "./templates.js";

/** @import {News, Standing, RunningOrder} from "./standings.js" */

const TALL_PILE = 6;
const NEW_LEADER_MS = 3000;

/** @param {Standing} standing */
export function stateOf({ status, rank, offline, isOwn, toGo, stuck, backing }) {
  if (status === "won") return pgettext("racer", "finished");
  if (status === "ended") return rank === 1 ? "" : pgettext("racer", "stopped");
  if (offline && !isOwn) return _("offline");
  if (stuck && !isOwn) return pgettext("racer", "stuck");
  if (backing && !isOwn) return _("backing out");
  return toGo ? _("%(count)s to go", { count: toGo }) : "";
}

/** @param {Standing} standing */
export const dealtBy = ({ rows }) =>
  rows ? ngettext("%(count)s row dealt", "%(count)s rows dealt", rows) : "";

/** @param {Standing} standing */
export const isOffline = ({ status, offline, isOwn }) => status === "playing" && offline && !isOwn;

/** @param {HTMLElement} piles @param {number[]} heights */
function drawPiles(piles, heights) {
  piles.style.setProperty("--tallest", String(Math.max(TALL_PILE, ...heights)));
  heights.forEach((height, index) => {
    const pile = piles.children[index] ?? piles.appendChild(document.createElement("i"));
    pile.classList.toggle("empty", !height);
    /** @type {HTMLElement} */ (pile).style.setProperty("--cards", String(height || 1));
  });
}

export class Lanes {
  /** @type {Map<number, HTMLElement>} */ #lanes = new Map();
  #list;
  #standings;

  /** @param {HTMLElement} list With the class `full`, it shows piles. @param {RunningOrder} standings */
  constructor(list, standings) {
    this.#list = list;
    this.#standings = standings;
  }

  /** @param {News[]} news */
  draw(news = []) {
    const { rows } = this.#standings;
    this.#seat(rows.map(({ seat }) => seat).sort((a, b) => a - b));
    // Where only two lanes fit, they are one's own and the best rival's.
    const bestRival = rows.find(({ isOwn }) => !isOwn);
    rows.forEach((row, index) => {
      const lane = /** @type {HTMLElement} */ (this.#lanes.get(row.seat));
      if (row.leads && !lane.classList.contains("leading") && news.length) {
        lane.classList.add("new-leader");
        setTimeout(() => lane.classList.remove("new-leader"), NEW_LEADER_MS);
      }
      lane.style.order = String(index);
      lane.classList.toggle("minor", !row.isOwn && row !== bestRival);
      this.#drawLane(lane, row);
    });
  }

  /** @param {number[]} seats */
  #seat(seats) {
    if (seats.join() === [...this.#lanes.keys()].join()) return;
    this.#lanes = new Map(seats.map((seat) => [seat, stamp("lane")]));
    const lanes = [...this.#lanes.values()];
    lanes.forEach((lane, index) => lane.classList.add(`colour-${index}`));
    this.#list.replaceChildren(...lanes);
    this.#list.dataset.racers = String(seats.length);
  }

  /** @param {HTMLElement} lane @param {Standing} standing */
  #drawLane(lane, standing) {
    const { seat, status, isOwn, place, leads, gap, score, moves } = standing;
    const state = stateOf(standing);
    const isHeldUp = status === "playing" && !isOwn && (standing.stuck || standing.backing > 0);
    const { name, label } = labelled(standing);
    Object.assign(lane.dataset, { seat, status });
    lane.classList.toggle("own", isOwn);
    lane.classList.toggle("leading", leads);
    lane.classList.toggle("offline", isOffline(standing));
    lane.classList.toggle("near-end", Boolean(standing.toGo) && !isOffline(standing) && !isHeldUp);
    lane.classList.toggle("held-up", isHeldUp);
    lane.style.setProperty("--done", String(score / this.#standings.cards));
    fill(lane, {
      place: place ?? "",
      name: isOwn ? _("You") : name,
      kind: isOwn ? "" : label,
      state,
      dealt: dealtBy(standing),
      moves: ngettext("%(count)s move", "%(count)s moves", moves),
      gap: gap ? `${gap > 0 ? "+" : "−"}${Math.abs(gap)}` : "",
      score,
    });
    if (this.#list.classList.contains("full")) drawPiles(field(lane, "piles"), standing.heights);
  }
}
