// Each racer's lane: name, score, progress bar and the silhouette of their piles.

/** @import {Racer} from "../play/messages.js" */

const TALL_PILE = 6;
/** @type {Partial<Record<Racer["status"], string>>} */
const STOPPED = { won: "won", ended: "stopped" };

/** A copy of the element in a `<template>`. @param {string} id */
export function stamp(id) {
  const { content } = /** @type {HTMLTemplateElement} */ (document.getElementById(id));
  return /** @type {HTMLElement} */ (content.firstElementChild?.cloneNode(true));
}

/** @param {Element} parent @param {string} name */
export const field = (parent, name) =>
  /** @type {HTMLElement} */ (parent.querySelector(`.${name}`));

export class Lanes {
  /** @type {Map<number, {racer: Racer, lane: HTMLElement}>} */ #seats = new Map();
  /** @type {number | null} */ #leader = null;
  /** @type {number | null} */ #own = null;
  #list;
  #cards;
  #tell;

  /**
   * @param {HTMLElement} list Has `data-cards`, the score that wins.
   * @param {(news: string) => void} tell Hears of each new leader, finisher and lost connection.
   */
  constructor(list, tell) {
    this.#list = list;
    this.#cards = Number(list.dataset.cards);
    this.#tell = tell;
  }

  /** @param {Racer[]} racers @param {number | null} own The seat of whoever is looking. */
  seat(racers, own) {
    this.#own = own;
    if (racers.map(({ seat }) => seat).join() !== [...this.#seats.keys()].join()) {
      this.#seats = new Map(racers.map((racer) => [racer.seat, { racer, lane: stamp("lane") }]));
      const lanes = [...this.#seats.values()].map(({ lane }) => lane);
      lanes.forEach((lane, index) => lane.classList.add(`colour-${index}`));
      this.#list.replaceChildren(...lanes);
      this.#list.dataset.racers = String(racers.length);
      const [first, second] = [...racers].sort(
        (a, b) => b.score - a.score || a.seconds - b.seconds,
      );
      const level =
        !second ||
        !first.moves ||
        (first.score === second.score && first.seconds === second.seconds);
      this.#leader = level ? null : first.seat;
    }
    // After a reconnection several scores are new, and the lead follows from them all.
    for (const { seat, score } of racers) {
      const entry = this.#seats.get(seat);
      if (entry) entry.racer = { ...entry.racer, score };
    }
    for (const racer of racers) this.update(racer);
  }

  /** @param {Partial<Racer> & {seat: number}} news */
  update(news) {
    const entry = this.#seats.get(news.seat);
    if (!entry) return;
    const before = entry.racer;
    const racer = (entry.racer = { ...before, ...news });
    const { name, seat, score, moves, status, offline } = racer;
    const others = [...this.#seats.values()].filter((other) => other !== entry);
    // Whoever reached a score first keeps the lead until it is passed. Aces that are dealt
    // onto the foundations may reach one seat before another, and are no lead.
    const ahead =
      moves > 0 && others.length > 0 && others.every((other) => other.racer.score < score);
    if (ahead && seat !== this.#leader) {
      this.#leader = seat;
      this.#tell(seat === this.#own ? "You take the lead." : `${name} takes the lead.`);
    }
    if (seat !== this.#own && status !== before.status && ["won", "ended"].includes(status)) {
      this.#tell(
        status === "won" ? `${name} has every card up.` : `${name} has stopped at ${score}.`,
      );
    }
    if (seat !== this.#own && offline !== before.offline && status === "playing") {
      this.#tell(`${name} is ${offline ? "offline" : "back"}.`);
    }
    this.#draw(entry.lane, racer);
    for (const [number, { lane }] of this.#seats)
      lane.classList.toggle("leading", number === this.#leader);
  }

  /** @param {HTMLElement} lane @param {Racer} racer */
  #draw(lane, { seat, name, kind, status, offline, score, moves, heights }) {
    const isOwn = seat === this.#own;
    const away = offline && !isOwn;
    const state = away ? "offline" : STOPPED[status];
    const played = `${moves} ${moves === 1 ? "move" : "moves"}`;
    Object.assign(lane.dataset, { seat, status });
    lane.classList.toggle("own", isOwn);
    lane.classList.toggle("offline", away);
    // A long name is cut short, so a ghost's label has a place of its own.
    field(lane, "name").textContent = isOwn ? "You" : name;
    field(lane, "note").textContent = [kind !== "player" && kind, state ?? played]
      .filter(Boolean)
      .join(" · ");
    field(lane, "score").textContent = String(score);
    field(lane, "bar").style.setProperty("--done", String(score / this.#cards));
    const piles = field(lane, "piles");
    const tallest = Math.max(TALL_PILE, ...heights);
    heights.forEach((height, index) => {
      const pile = piles.children[index] ?? piles.appendChild(document.createElement("i"));
      /** @type {HTMLElement} */ (pile).style.height = `${(100 * height) / tallest}%`;
    });
  }
}
