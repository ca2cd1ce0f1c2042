// A board that draws views and animates the difference. It takes no input and has no socket.

import { Card, FLIGHT_MS } from "./card.js";
import { TALL } from "./faces.js";
import { family } from "./family.js";
import { HIDDEN, isFaceUp, rank } from "./notation.js";
import { Pile, follow } from "./pile.js";
import { settings, wantsMotion } from "./settings.js";

/** @import {Stop} from "./card.js" */
/** @import {Grip, Layout, Rules} from "./family.js" */
/** @import {View} from "./notation.js" */

const OPENED_LAYER = 200;
/** A run that leaves is seen whole for a moment, and then its cards follow each other closely. */
const WHOLE_RUN_MS = FLIGHT_MS + 160;
const RUN_GAP_MS = 40;

export class Board {
  /** @type {View | null} */ view = null;
  /** The pile that is opened out, if any. @type {string | null} */ opened = null;
  /** When the last card in flight will land, by `performance.now()`. */ landsAt = 0;
  #role;
  #sweep = 0;

  /**
   * @param {HTMLElement} element Its own styles give it a size, which the board then fills.
   * @param {Rules} rules
   * @param {string} role Of the cards, to a screen reader.
   */
  constructor(element, rules, role = "img") {
    this.element = element;
    this.rules = rules;
    this.#role = role;
    this.piles = new Map(family.pilesOf(rules).map((id) => [id, new Pile(rules, id, role)]));
    element.classList.add("card-board");
    element.setAttribute("translate", "no");
    element.append(...[...this.piles.values()].map((pile) => pile.element));
    this.layout = this.refit();
    new ResizeObserver(() => {
      const { width, height } = this.layout;
      if (width !== element.clientWidth || height !== element.clientHeight) this.refit();
    }).observe(element);
  }

  /** Takes up the element's size and the player's choice of colours and hand. @returns {Layout} */
  refit() {
    const { element, rules } = this;
    element.dataset.colours = family.colours(rules, settings.colours);
    const { clientWidth: width, clientHeight: height } = element;
    const layout = (this.layout = family.layOut(rules, width, height, settings.left_handed));
    element.style.setProperty("--card", `${layout.card}px`);
    for (const pile of this.piles.values()) pile.fit(layout);
    if (this.view) this.#draw(this.view, false, 0);
    return layout;
  }

  /**
   * The elements match the view as soon as this returns. An animated first view is dealt out.
   * @param {View} view A position will do: its face-down cards and its stock show their backs.
   * @param {{animate?: boolean, delay?: number}} how `delay` holds back cards going up.
   */
  show(view, { animate = true, delay = 0 } = {}) {
    this.highlight(null);
    this.#draw(view, animate && wantsMotion(), delay);
  }

  /**
   * Starts those cards of one move that are in sight, and changes nothing else: the least work
   * that a frame can show. The same view must then be given to `show`.
   * @param {View} view
   * @returns {boolean} Whether any card took off.
   */
  launch(view) {
    if (!wantsMotion() || this.opened || this.#departures(view).length) return false;
    const { piles, names, next } = this.#follow(view);
    let launched = false;
    piles.forEach(({ id, layer }, at) => {
      const arriving = next[at].filter((card) => card.pile !== id && !card.isBuried);
      if (!arriving.length) return;
      const { spots } = family.fan(this.rules, this.layout, id, names[at]);
      for (const card of arriving) {
        const index = next[at].indexOf(card);
        card.launch(spots[index], layer + index + 1);
      }
      launched = true;
    });
    return launched;
  }

  /** Opens out a tight pile, or closes it with null. @param {string | null} pile */
  open(pile) {
    this.opened = pile;
    if (this.view) this.#draw(this.view, wantsMotion(), 0);
  }

  /** Lights a move's cards and their destination, until the next view. @param {string | null} move */
  highlight(move) {
    const route = move && this.view && family.route(this.rules, this.view, move);
    const cards = route ? this.pile(route.pile).cards.slice(-route.count) : [];
    this.mark("lit", move === "deal" ? [this.#dealsAt] : cards.map((card) => card.element));
    this.mark("lit-target", route ? [this.pile(route.to).top] : []);
  }

  /** What to tap to deal. */
  get #dealsAt() {
    const { id: pile, cards, slot } = this.pile("stock");
    const deals = (/** @type {Card} */ { index }) =>
      family.deals(this.rules, this.view, { pile, count: cards.length - index });
    return cards.findLast(deals)?.element ?? slot;
  }

  /** Gives a class to these elements alone. @param {string} name @param {Element[]} elements */
  mark(name, elements) {
    for (const old of this.element.querySelectorAll(`.${name}`)) old.classList.remove(name);
    for (const element of elements) element.classList.add(name);
  }

  /** @param {string} id */
  pile(id) {
    const pile = this.piles.get(id);
    if (!pile) throw new Error(`${this.rules.name} has no pile ${id}`);
    return pile;
  }

  /** The cards from an element to the top of its pile. @param {EventTarget | null} element @returns {Grip | null} */
  gripOf(element) {
    if (!(element instanceof Node)) return null;
    const pile = [...this.piles.values()].find((each) => each.element.contains(element));
    const index = pile?.cards.findIndex((card) => card.element.contains(element)) ?? -1;
    return pile ? { pile: pile.id, count: index < 0 ? 0 : pile.cards.length - index } : null;
  }

  /** The piles to which whole runs leave, on the way to a view. @param {View} view */
  #departures(view) {
    return (this.view && family.departures?.(this.rules, this.view, view)) ?? [];
  }

  /**
   * Where each card of a run that leaves stops first: in the whole run, on the pile of its king.
   * @param {Card[][]} runs Each from its ace to its king.
   */
  #stopsOf(runs) {
    /** @type {Map<Card, Stop>} */
    const stops = new Map();
    for (const run of runs) {
      const { pile, index } = run[run.length - 1];
      if (!family.isDealt(pile)) continue;
      const under = this.pile(pile)
        .cards.slice(0, index)
        .map(({ name }) => name);
      const whole = [...under, ...Array(run.length).fill("KS")]; // Only a card's side counts here.
      const spots = family.fan(this.rules, this.layout, pile, whole).spots.reverse();
      run.forEach((card, turn) => {
        const until = WHOLE_RUN_MS + turn * RUN_GAP_MS;
        stops.set(card, { spot: spots[turn], layer: run.length - turn, until });
      });
    }
    return stops;
  }

  /** Each pile, with the names and the cards that it has in a view. @param {View} view */
  #follow(view) {
    const piles = [...this.piles.values()];
    const names = piles.map(({ id }) =>
      family.cardsOf(this.rules, view, id).map((name) => (isFaceUp(name) ? name : HIDDEN)),
    );
    const next = follow(
      piles.map((pile) => pile.cards),
      names,
      () => new Card(this.#role),
    );
    return { piles, names, next };
  }

  /** @param {View} view @param {boolean} animate @param {number} delay */
  #draw(view, animate, delay) {
    const { layout, rules } = this;
    const { piles, names, next } = this.#follow(view);
    const dealing = !this.view;
    const pack = view.stock.length
      ? layout.piles.stock
      : { x: (layout.width - layout.card) / 2, y: layout.height - layout.card * TALL, scale: 1 };
    const waits = dealing ? dealOrder(piles, next) : climbOrder(rules, piles, next, names, delay);
    const runs = this.#departures(view).map((id) => next[piles.indexOf(this.pile(id))]);
    const stops = this.#stopsOf(runs);
    for (const [card, { until }] of stops) waits.set(card, until);
    this.view = view;

    piles.forEach((pile, at) => {
      const { id } = pile;
      const { spots, tight } = family.fan(rules, layout, id, names[at], this.opened === id);
      if (this.opened === id && !tight) this.opened = null;
      const opened = this.opened === id;
      if (pile.isUnchanged(next[at], `${names[at]} ${opened}`)) return pile.mark(view);
      pile.tight = tight;
      pile.cards = next[at];
      pile.cards.forEach((card, index) => {
        const arriving = card.pile !== id || card.index !== index;
        if (card.element !== pile.element.children[index + 1]) {
          pile.element.insertBefore(card.element, pile.element.children[index + 1] ?? null);
        }
        card.pile = id;
        card.index = index;
        const leftOnly = id === "w" && spots[index + 1]?.x > spots[index].x;
        card.show(names[at][index], layout.index, leftOnly, animate);
        card.cover(spots[index + 1]?.y - spots[index].y);
        card.place(
          spots[index],
          layout.piles[id],
          index + 1 + (opened ? OPENED_LAYER : pile.layer),
          {
            animate: animate && (!dealing || waits.has(card)),
            arriving,
            delay: waits.get(card) ?? 0,
            from: dealing ? pack : undefined,
            stop: stops.get(card),
          },
        );
      });
      pile.mark(view);
    });
    this.element.classList.toggle("has-opened", this.opened !== null);
    const longest = animate ? FLIGHT_MS + Math.max(0, ...waits.values()) : 0;
    this.landsAt = Math.max(this.landsAt, performance.now() + longest);
    clearTimeout(this.#sweep);
    this.#sweep = setTimeout(
      () => piles.forEach((pile) => pile.sink()),
      this.landsAt - performance.now() + 50,
    );
  }
}

/** @param {Card[]} cards @param {number} first @param {number} gap @param {number} within */
const staggered = (cards, first, gap, within) =>
  new Map(cards.map((card, turn) => [card, first + turn * Math.min(gap, within / cards.length)]));

/** How long each card waits to be dealt, row by row. @param {Pile[]} piles @param {Card[][]} next */
function dealOrder(piles, next) {
  const dealt = next.flatMap((cards, at) =>
    family.isDealt(piles[at].id) ? cards.map((card, row) => ({ card, row })) : [],
  );
  return staggered(
    dealt.sort((a, b) => a.row - b.row).map(({ card }) => card),
    1,
    20,
    600,
  );
}

/**
 * How long each card waits to go up, lowest first, when several go in one step.
 * @param {Rules} rules @param {Pile[]} piles @param {Card[][]} next @param {string[][]} names @param {number} delay
 */
function climbOrder(rules, piles, next, names, delay) {
  const climbing = next.flatMap((cards, at) =>
    cards
      .map((card, index) => ({ card, height: rank(names[at][index]) }))
      .filter(({ card }) => family.isGoal(rules, piles[at].id) && card.pile !== piles[at].id),
  );
  climbing.sort((a, b) => a.height - b.height || b.card.index - a.card.index);
  return staggered(
    climbing.map(({ card }) => card),
    delay,
    110,
    2000,
  );
}
