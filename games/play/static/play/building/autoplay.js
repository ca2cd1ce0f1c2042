// Moves that are chosen for the player: safe cards, the finish, and where a tap sends a card.

import { SUITS, isFaceUp, isRed, rank } from "../notation.js";
import {
  cardsOf,
  fits,
  foundationFor,
  isCell,
  isFoundation,
  isTableau,
  parseMove,
  pilesOf,
} from "./places.js";
import { liftable, movesFrom, runsLeave } from "./rules.js";

/** @import {Option} from "../choices.js" */
/** @import {Move, View} from "./places.js" */
/** @import {Rules} from "./rules.js" */

/**
 * A copy of `is_safe` in engine/safety.py, for a card that a foundation takes.
 * @param {Rules} rules @param {View} view @param {string} card
 */
export function isSafe(rules, view, card) {
  return view.foundations.every((top, slot) => {
    const suit = SUITS[slot % 4];
    const behind = rank(card) - rank(top);
    if (suit === card[1]) return behind <= 1;
    if (rank(card) <= 2 || rules.build === "same_suit") return true;
    if (rules.build === "any_suit" || isRed(suit) !== isRed(card[1])) return behind <= 1;
    return !rules.take_back || behind <= 2;
  });
}

/**
 * @param {Rules} rules
 * @param {View} view
 * @param {string[]} kept Cards that the player brought back down, which are theirs to move.
 */
export function safeMoves(rules, view, kept) {
  const piles = pilesOf(rules).filter((pile) => isCell(pile) || isTableau(pile));
  // Taking a card out of a draw-three waste changes what later passes show.
  if (rules.draw === 1) piles.push("w");
  const safe = piles.filter((each) => {
    const card = cardsOf(view, each).at(-1);
    if (!card || !isFaceUp(card) || kept.includes(card)) return false;
    return foundationFor(rules, view, card) >= 0 && isSafe(rules, view, card);
  });
  return safe.map((pile) => `${pile}>f`);
}

/** The cards that left the foundations between two views. @param {View} before @param {View} now */
export function broughtDown(before, now) {
  return now.foundations.flatMap((top, slot) => cardsOf(before, `f${slot + 1}`).slice(rank(top)));
}

// Bounded by positions, not by time, so that every device finds the same finish.
const MOST_POSITIONS = 20000;

/**
 * A quick test that no winnable finish fails: it lets both copies of a card use one foundation.
 * @param {string[][]} piles @param {number[]} ranks
 */
function mightClear(piles, ranks) {
  const reached = [...SUITS].map((_, suit) => Math.max(ranks[suit], ranks[suit + 4] ?? 0));
  const left = piles.map((pile) => [...pile]);
  for (let moved = true; moved;) {
    moved = false;
    for (const pile of left) {
      const card = pile.at(-1);
      const suit = SUITS.indexOf(card?.[1] ?? "");
      if (!card || rank(card) > reached[suit] + 1) continue;
      reached[suit] = Math.max(reached[suit], rank(card));
      pile.pop();
      moved = true;
    }
  }
  return left.every((pile) => !pile.length);
}

/**
 * The foundation moves that win, when nothing is hidden and they alone do.
 * With two decks it matters which copy of a card goes first, so this is a search.
 * @param {Rules} rules @param {View} view
 * @returns {string[] | null}
 */
export function finishingMoves(rules, view) {
  if (runsLeave(rules)) return null;
  const sources = [...pilesOf(rules).filter((pile) => isCell(pile) || isTableau(pile)), "w"];
  const piles = sources.map((pile) => [...cardsOf(view, pile)]);
  const ranks = view.foundations.map(rank);
  if (view.stock.length || !piles.flat().every(isFaceUp) || !mightClear(piles, ranks)) return null;
  const seen = new Set();

  /** The tops that can go up, lowest first; or just one, if its twin does not want its place. */
  function choices() {
    const open = piles.flatMap((pile, index) => {
      const card = pile.at(-1);
      if (!card) return [];
      const slots = [...ranks.keys()].filter((slot) => SUITS[slot % 4] === card[1]);
      const slot = slots.find((each) => ranks[each] === rank(card) - 1);
      const free = slots.every((each) => ranks[each] >= rank(card) - 1);
      return slot === undefined ? [] : [{ index, card, slot, free }];
    });
    open.sort((a, b) => rank(a.card) - rank(b.card));
    const free = open.find((choice) => choice.free);
    return free ? [free] : open;
  }

  /** @returns {string[] | null} */
  function search() {
    if (piles.every((pile) => !pile.length)) return [];
    const heights = piles.map((pile) => pile.length).join();
    if (seen.has(heights) || seen.size >= MOST_POSITIONS) return null;
    seen.add(heights);
    for (const { index, card, slot } of choices()) {
      piles[index].pop();
      ranks[slot]++;
      const rest = search();
      if (rest) return [`${sources[index]}>f`, ...rest];
      piles[index].push(card);
      ranks[slot]--;
    }
    return null;
  }

  return search();
}

const [FOUNDATION, RUN, OTHER_CARD, SPACE, CELL] = [0, 1, 2, 3, 4];

/** Lower is better. @param {Rules} rules @param {View} view @param {Move} move */
function cost(rules, view, { from, to, count }) {
  if (!isTableau(to)) return to === "f" ? FOUNDATION : CELL;
  const host = cardsOf(view, to).at(-1);
  if (!host) return SPACE;
  return fits(rules.group, cardsOf(view, from).at(-count) ?? "", host) ? RUN : OTHER_CARD;
}

/** The length of the run that a move adds to, where a whole one is the goal. @param {Rules} rules @param {View} view @param {Move} move */
const progress = (rules, view, move) =>
  runsLeave(rules) && cost(rules, view, move) === RUN ? liftable(rules, view, move.to) : 0;

/**
 * The best move that has not been tried: a foundation, then a card with which it makes a run,
 * any other card, a space, and a cell. When all have been tried, the one tried longest ago.
 * @param {Rules} rules @param {View} view @param {string} from @param {number} count
 * @param {string[]} tried Where the taps just before this one have had the card, in order.
 * @returns {Move | undefined}
 */
export function bestMove(rules, view, from, count, tried) {
  const wholePile = isTableau(from) && count === cardsOf(view, from).length;
  const moves = movesFrom(rules, view, from, count);
  const useful = moves.filter((move) => !wholePile || cost(rules, view, move) !== SPACE);
  return (useful.length ? useful : moves).sort(
    (a, b) =>
      tried.lastIndexOf(a.to) - tried.lastIndexOf(b.to) ||
      cost(rules, view, a) - cost(rules, view, b) ||
      progress(rules, view, b) - progress(rules, view, a),
  )[0];
}

/** @param {Rules} rules @param {View} view @param {string} move @returns {Option} */
export function optionOf(rules, view, move) {
  const parts = parseMove(move);
  if (!parts) return { move, card: "", name: move, safe: false, idle: false };
  const { from, to, count } = parts;
  const cards = cardsOf(view, from);
  const card = cards[cards.length - count];
  const host = isTableau(to) ? (cardsOf(view, to).at(-1) ?? "space") : to;
  return {
    move,
    card,
    name: `${card}>${host}`,
    safe: to === "f" && isSafe(rules, view, card),
    idle: isFoundation(from) || (host === "space" && isTableau(from) && count === cards.length),
  };
}

/** Empty piles are all alike. A cell takes any card, so a stray tap must never fill one.
 * @param {View} view @param {Move[]} moves */
export function hasChoice(view, moves) {
  const places = moves.map(({ to }) => (isTableau(to) && !cardsOf(view, to).length ? "space" : to));
  return new Set(places).size > 1 || places.includes("c");
}
