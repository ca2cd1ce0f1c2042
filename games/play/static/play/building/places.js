// The kinds of pile and their names (`t3`, `c2`), what each gives up, and what it takes.

import { _, ngettext } from "../../web/language.js";
import { HIDDEN, RANKS, SUITS, isFaceUp, isRed, rank, replaced } from "../notation.js";

/** @import {Match, Rules} from "./rules.js" */

/**
 * @typedef {object} View A position as its player sees it.
 * @property {string} variant
 * @property {string[][]} tableau
 * @property {(string | null)[]} foundations
 * @property {string[]} stock
 * @property {string[]} waste
 * @property {(string | null)[]} [cells] Only in a game that has them.
 */

/** @typedef {{from: string, to: string, count: number}} Move `to` is `f` for any foundation, and `c` for any cell. */

/** Where `t3`, `f3` or `c3` is in its list. @param {string} pile */
export const indexOf = (pile) => Number(pile.slice(1)) - 1;

/** @param {string} pile */
export const isTableau = (pile) => pile[0] === "t";

/** @param {string} pile */
export const isFoundation = (pile) => pile[0] === "f";

/** @param {string} pile */
export const isCell = (pile) => pile[0] === "c";

/** What a move to a pile calls it, since foundations and cells go unnumbered. @param {string} pile */
export const targetOf = (pile) => (isTableau(pile) ? pile : pile[0]);

/** @param {View} view */
export const cardsUp = (view) => view.foundations.reduce((sum, top) => sum + rank(top), 0);

/**
 * How a view holds each kind of pile, by the first letter of the piles' names.
 * @type {Record<string, {
 *   read: (view: View, at: number) => string[],
 *   write: (view: View, at: number, cards: string[]) => Partial<View>,
 * }>}
 */
const HELD = {
  s: { read: (view) => view.stock.map(() => HIDDEN), write: (_rules, _view, stock) => ({ stock }) },
  w: { read: (view) => view.waste, write: (_rules, _view, waste) => ({ waste }) },
  t: {
    read: (view, at) => view.tableau[at] ?? [],
    write: (view, at, cards) => ({ tableau: replaced(view.tableau, at, cards) }),
  },
  f: {
    read({ foundations }, at) {
      const top = foundations[at];
      return top ? [...RANKS.slice(0, rank(top))].map((each) => each + top[1]) : [];
    },
    write: (view, at, cards) => ({
      foundations: replaced(view.foundations, at, cards.at(-1) ?? null),
    }),
  },
  c: {
    read: ({ cells = [] }, at) => (cells[at] ? [cells[at]] : []),
    write: ({ cells = [] }, at, [card = null]) => ({ cells: replaced(cells, at, card) }),
  },
};

/** A pile's cards, the playable one last. @param {View} view @param {string} pile */
export const cardsOf = (view, pile) => HELD[pile[0]].read(view, indexOf(pile));

/** The view with other cards in one pile. @param {View} view @param {string} pile @param {string[]} cards @returns {View} */
export const withCards = (view, pile, cards) => ({
  ...view,
  ...HELD[pile[0]].write(view, indexOf(pile), cards),
});

/**
 * Null for anything but a move of cards between piles, such as `deal` or `undo`.
 * @param {string} text
 * @returns {Move | null}
 */
export function parseMove(text) {
  const parts = /^([tfc]\d+|w)>(t\d+|f|c)(?:x([1-9]\d*))?$/.exec(text);
  return parts && { from: parts[1], to: parts[2], count: Number(parts[3] ?? 1) };
}

/** @param {Move} move */
export const writeMove = ({ from, to, count }) => `${from}>${to}${count > 1 ? `x${count}` : ""}`;

const GROUPS = {
  never: _("Cards move one at a time in this game"),
  any_suit: _("Only a run in order moves together"),
  same_suit: _("Only cards of one suit move together, in order"),
  other_colour: _("Only a run in alternating colours moves together"),
};
const BUILDS = {
  never: _("Nothing is built on the piles"),
  any_suit: _("A card goes on any card one rank higher"),
  same_suit: _("A card goes on the next higher of its own suit"),
  other_colour: _("A card goes on the next higher of the other colour"),
};

/** Whether a card may lie on a host. @param {Match} match @param {string} card @param {string} host */
export function fits(match, card, host) {
  if (!isFaceUp(card) || !isFaceUp(host) || rank(host) !== rank(card) + 1) return false;
  if (match === "same_suit") return card[1] === host[1];
  if (match === "other_colour") return isRed(card[1]) !== isRed(host[1]);
  return match === "any_suit";
}

/** The lowest slot that takes a card, or -1. @param {Rules} rules @param {View} view @param {string} card */
export function foundationFor(rules, view, card) {
  if (rules.goal === "runs") return -1;
  return view.foundations.findIndex(
    (top, slot) => SUITS[slot % 4] === card[1] && rank(top) === rank(card) - 1,
  );
}

/** The most cards that there is room to move together to a pile. @param {View} view @param {string} to */
export function longestMove({ cells, tableau }, to) {
  if (!cells) return Infinity;
  const spaces = tableau.filter((pile, index) => !pile.length && index !== indexOf(to)).length;
  return (1 + cells.filter((card) => !card).length) * 2 ** spaces;
}

/** @param {View} view @param {Move} move */
const headOf = (view, { from, count }) => cardsOf(view, from).at(-count) ?? HIDDEN;

/** Why a pile of the tableau would refuse a move, given the room. @param {Rules} rules @param {View} view @param {Move} move */
export function buildRefusal(rules, view, move) {
  const [pile, card] = [view.tableau[indexOf(move.to)], headOf(view, move)];
  if (!pile) return _("There is no such pile");
  if (pile.length)
    return fits(rules.build, card, pile[pile.length - 1]) ? null : BUILDS[rules.build];
  if (rules.space === "nothing") return _("An empty pile stays empty in this game");
  if (rules.space === "one_card" && move.count > 1)
    return _("An empty pile takes one card, never a run");
  if (rules.space === "king" && card[0] !== "K") return _("Only a king fills an empty pile");
  return null;
}

/** @param {View} view @param {Move} move */
function roomRefusal(view, { to, count }) {
  const most = longestMove(view, to);
  if (count <= most) return null;
  if (cardsOf(view, to).length)
    return ngettext(
      "There is room to move only one card, not %(cards)s. Empty cells and piles give more room",
      "There is room to move only %(count)s cards, not %(cards)s. Empty cells and piles give more room",
      most,
      { cards: count },
    );
  return ngettext(
    "There is room to move only one card to an empty pile, not %(cards)s. Empty cells and piles give more room",
    "There is room to move only %(count)s cards to an empty pile, not %(cards)s. Empty cells and piles give more room",
    most,
    { cards: count },
  );
}

/** @param {string} letter @param {number} length */
const numbered = (letter, length) => Array.from({ length }, (_item, at) => `${letter}${at + 1}`);

/**
 * @typedef {object} Place A kind of pile.
 * @property {(rules: Rules) => string[]} piles Those that a game has.
 * @property {(rules: Rules, cards: string[]) => number} gives How many cards can leave together,
 *   if the last is face up.
 * @property {(rules: Rules) => string} keeps Why no more can.
 * @property {(rules: Rules, view: View, move: Move) => string | null} refusal Why it does not take
 *   a move's cards.
 * @property {(rules: Rules, view: View, move: Move) => number} slot Which pile a legal move fills.
 */

/** What a kind does unless it says otherwise. @type {Omit<Place, "piles">} */
const PLAIN = {
  gives: () => 1,
  keeps: () => _("Only the top card can move"),
  refusal: () => _("No card goes there"),
  slot: (_rules, _view, { to }) => indexOf(to),
};

/** By the first letter of the piles' names, in reading order. @type {Record<string, Place>} */
const PLACES = {
  s: { ...PLAIN, piles: ({ stock }) => (stock === "none" ? [] : ["stock"]), gives: () => 0 },
  w: { ...PLAIN, piles: ({ stock }) => (stock === "waste" ? ["w"] : []) },
  c: {
    ...PLAIN,
    piles: ({ cells }) => numbered("c", cells),
    refusal(_rules, { cells }, { from, count }) {
      if (!cells) return _("This game has no cells");
      if (!isTableau(from)) return _("Only a card from a pile goes to a cell");
      if (count > 1) return _("A cell holds one card");
      return cells.includes(null) ? null : _("Every cell is full");
    },
    slot: (_rules, { cells = [] }) => cells.indexOf(null),
  },
  f: {
    piles: ({ decks }) => numbered("f", 4 * decks),
    gives: ({ take_back }) => Number(take_back),
    keeps: (rules) =>
      rules.take_back ? PLAIN.keeps(rules) : _("Cards stay on the foundations in this game"),
    refusal(rules, view, move) {
      if (rules.goal === "runs")
        return _("Only a whole run goes up, king to ace in one suit, and it goes by itself");
      if (move.count > 1) return _("Cards go up one at a time");
      const goes = !isFoundation(move.from) && foundationFor(rules, view, headOf(view, move)) >= 0;
      return goes ? null : _("Foundations build up in suit from the ace");
    },
    slot: (rules, view, move) => foundationFor(rules, view, headOf(view, move)),
  },
  t: {
    ...PLAIN,
    piles: ({ piles }) => numbered("t", piles.length),
    gives({ group }, cards) {
      let first = cards.length - 1;
      while (first > 0 && fits(group, cards[first], cards[first - 1])) first--;
      return cards.length - first;
    },
    keeps: ({ group }) => GROUPS[group],
    refusal: (rules, view, move) => buildRefusal(rules, view, move) ?? roomRefusal(view, move),
  },
};

/** @param {string} pile */
export const placeOf = (pile) => PLACES[pile[0]];

/** A game's piles in reading order. @param {Rules} rules */
export const pilesOf = (rules) => Object.values(PLACES).flatMap(({ piles }) => piles(rules));

/** The pile on which a legal move's cards land. @param {Rules} rules @param {View} view @param {Move} move */
export const landingOf = (rules, view, move) =>
  `${move.to[0]}${placeOf(move.to).slot(rules, view, move) + 1}`;

/**
 * Takes cards from one pile and puts them on another, whatever the rules say.
 * @param {View} view @param {string} from @param {string} to @param {number} count
 */
export function carry(view, from, to, count) {
  const cards = cardsOf(view, from);
  const lifted = withCards(view, from, cards.slice(0, -count));
  return withCards(lifted, to, [...cardsOf(view, to), ...cards.slice(-count)]);
}

/** Whether a pile's last card is face down. @param {View} view @param {string} pile */
export const endsFaceDown = (view, pile) => !cardsOf(view, pile).slice(-1).every(isFaceUp);

/** Turns a pile's last card over, unless we do not know it. @param {View} view @param {string} pile */
export function turnLast(view, pile) {
  const cards = cardsOf(view, pile);
  const last = cards[cards.length - 1];
  if (last === HIDDEN) return view;
  return withCards(view, pile, [
    ...cards.slice(0, -1),
    isFaceUp(last) ? `-${last}` : last.slice(1),
  ]);
}
