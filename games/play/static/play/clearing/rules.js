// The predictor: what the server will allow and what will follow, from the same row of rules.

import { _ } from "../../web/language.js";
import { HIDDEN, isFaceUp, rank } from "../notation.js";

/** @import {Line, Step} from "../line.js" */

/**
 * @typedef {object} Rules A row of games/cards/clearing/rules.py.
 * @property {number[][]} rows
 * @property {boolean} pairs
 * @property {boolean} face_down
 * @property {number} redeals
 */

/**
 * @typedef {object} View
 * @property {string} variant
 * @property {(string | null)[]} layout
 * @property {string[]} stock The next card is first. It holds those that the page remembers.
 * @property {string[]} waste
 * @property {string[]} gone
 * @property {number} redeals
 */

const KING = 13;

/** @param {string} pile */
export const isPlace = (pile) => pile[0] === "p";

/** @param {string} pile */
export const indexOf = (pile) => Number(pile.slice(1)) - 1;

/** Each place, with how far across it is in half cards. @param {Rules} rules */
export const placesOf = ({ rows }) =>
  rows
    .flatMap((columns, row) => columns.map((column) => ({ row, column })))
    .map((place, at) => ({ ...place, pile: `p${at + 1}` }));

/** The places whose cards lie on this one. @param {Rules} rules @param {View} view @param {string} pile */
export function coversOf({ rows }, { layout }, pile) {
  let [at, row] = [indexOf(pile), 0];
  while (at >= rows[row].length) at -= rows[row++].length;
  const first = indexOf(pile) - at + rows[row].length;
  return (rows[row + 1] ?? []).flatMap((column, next) =>
    Math.abs(column - rows[row][at]) < 2 && layout[first + next] ? [`p${first + next + 1}`] : [],
  );
}

/** A pile's card that a move would take. @param {View} view @param {string} pile */
export function topOf({ layout, stock, waste }, pile) {
  if (isPlace(pile)) return layout[indexOf(pile)] ?? undefined;
  return { stock: stock[0], w: waste[waste.length - 1] }[pile];
}

/** The places whose cards are free, from the left. @param {Rules} rules @param {View} view */
export const freePlaces = (rules, view) =>
  placesOf(rules)
    .filter(({ pile }) => topOf(view, pile) && !coversOf(rules, view, pile).length)
    .sort((a, b) => a.column - b.column)
    .map(({ pile }) => pile);

/** The piles from which a move can take a card. @param {Rules} rules @param {View} view */
export const playable = (rules, view) => [
  ...freePlaces(rules, view),
  ...(rules.pairs ? ["stock", "w"].filter((pile) => topOf(view, pile)) : []),
];

/** The piles that a move takes its cards from. None for `deal`, or for text that is no move. @param {string} move */
export function sourcesOf(move) {
  const parts = /^(p\d+|s|w)(?:\+(p\d+|s|w))?$|^(p\d+)>w$/.exec(move)?.slice(1) ?? [];
  return parts.filter(Boolean).map((pile) => (pile === "s" ? "stock" : pile));
}

/** The move that takes the cards of these piles. @param {Rules} rules @param {string[]} piles */
export function moveOf(rules, piles) {
  const order = (/** @type {string} */ pile) => ({ stock: 100, w: 101 })[pile] ?? indexOf(pile);
  const listed = [...piles].sort((a, b) => order(a) - order(b));
  return listed.join("+").replace("stock", "s") + (rules.pairs ? "" : ">w");
}

/** @param {View} view */
export const isWon = ({ layout }) => !layout.some(Boolean);

/** Why a pile's card cannot be played at all, or null. @param {Rules} rules @param {View} view @param {string} pile */
export function liftRefusal(rules, view, pile) {
  if (pile === "gone") return _("Those cards are out of play");
  if (!topOf(view, pile)) return _("There is no card there to play");
  if (isPlace(pile) && coversOf(rules, view, pile).length)
    return _("Another card lies on that one");
  if (!isPlace(pile) && !rules.pairs) return _("Play a card from the layout onto the waste");
  return topOf(view, pile) === HIDDEN ? _("That card has not turned up yet") : null;
}

/** @param {Rules} rules @param {View} view @param {string} move */
export function refusal(rules, view, move) {
  if (isWon(view)) return _("The game is won");
  if (move === "deal")
    return view.stock.length || (view.waste.length && view.redeals)
      ? null
      : _("Nothing is left to deal");
  const piles = sourcesOf(move);
  if (!piles.length || rules.pairs === move.includes(">")) return _("That is not a move");
  const stuck = piles.map((pile) => liftRefusal(rules, view, pile)).find(Boolean);
  if (stuck) return stuck;
  const [one, other = 0] = piles.map((pile) => rank(topOf(view, pile) ?? null));
  if (rules.pairs) {
    if (one + other === KING) return null;
    return other
      ? _("Those add up to %(sum)s, not 13", { sum: one + other })
      : _("Only a king leaves alone");
  }
  const top = rank(topOf(view, "w") ?? null);
  const fits = top && [1, KING - 1].includes(Math.abs(one - top));
  return fits ? null : _("A card must be one higher or lower than the waste’s");
}

/** The legal moves that take a pile's card. @param {Rules} rules @param {View} view @param {string} pile */
export function movesFrom(rules, view, pile) {
  const pairs = rules.pairs ? playable(rules, view).map((other) => [pile, other]) : [];
  return [[pile], ...pairs]
    .map((piles) => moveOf(rules, piles))
    .filter((move) => !refusal(rules, view, move));
}

/** @param {Rules} rules @param {View} view */
export const legalMoves = (rules, view) =>
  new Set([
    ...(refusal(rules, view, "deal") ? [] : ["deal"]),
    ...playable(rules, view).flatMap((pile) => movesFrom(rules, view, pile)),
  ]);

/** @param {Rules} rules @param {View} view */
export function isStuck(rules, view) {
  const awaited = [...playable(rules, view), "w"].some((pile) => topOf(view, pile) === HIDDEN);
  return !isWon(view) && !awaited && !legalMoves(rules, view).size;
}

/** With each card that is known on its proper side. @param {Rules} rules @param {View} view @returns {View} */
function turned(rules, view) {
  const layout = view.layout.map((card, at) => {
    if (!card || card === HIDDEN || !rules.face_down) return card;
    return (coversOf(rules, view, `p${at + 1}`).length ? "-" : "") + card.slice(-2);
  });
  return { ...view, layout };
}

/** @param {View} view */
const copied = (view) => ({
  ...view,
  layout: [...view.layout],
  stock: [...view.stock],
  waste: [...view.waste],
  gone: [...view.gone],
});

/** Where a move has brought a card into view: places in order, then the stock or the waste.
 * @param {Rules} rules @param {View} before @param {View} now */
function newlyShown(rules, before, now) {
  const wasFree = freePlaces(rules, before);
  const freed = rules.face_down
    ? freePlaces(rules, now).filter((pile) => !wasFree.includes(pile))
    : [];
  freed.sort((a, b) => indexOf(a) - indexOf(b));
  const turns =
    now.stock.length !== before.stock.length && (rules.pairs ? now : before).stock.length;
  return turns ? [...freed, rules.pairs ? "stock" : "w"] : freed;
}

/** @param {Rules} rules @param {View} view @param {string} move */
export function make(rules, view, move) {
  const next = copied(view);
  if (move === "deal" && view.stock.length) next.waste.push(...next.stock.splice(0, 1));
  else if (move === "deal")
    [next.stock, next.waste, next.redeals] = [next.waste, [], view.redeals - 1];
  for (const pile of sourcesOf(move)) {
    (rules.pairs ? next.gone : next.waste).push(topOf(view, pile) ?? HIDDEN);
    if (isPlace(pile)) next.layout[indexOf(pile)] = null;
    else if (pile === "w") next.waste.pop();
    else next.stock.shift();
  }
  return { view: turned(rules, next), turnedUp: newlyShown(rules, view, next).length, slot: 0 };
}

/** @param {Rules} rules @param {View} view @param {Step} step */
export function takeBack(rules, view, { move }) {
  const last = copied(view);
  // Only turning it over leaves the waste empty.
  if (move === "deal" && view.waste.length) last.stock.unshift(...last.waste.splice(-1));
  else if (move === "deal")
    [last.waste, last.stock, last.redeals] = [last.stock, [], view.redeals + 1];
  for (const pile of sourcesOf(move).reverse()) {
    const card = (rules.pairs ? last.gone : last.waste).pop() ?? HIDDEN;
    if (isPlace(pile)) last.layout[indexOf(pile)] = card;
    else if (pile === "w") last.waste.push(card);
    else last.stock.unshift(card);
  }
  return turned(rules, last);
}

/** @param {View} view @param {View} known @returns {View} */
export const withKnownCards = (view, known) => ({
  ...view,
  layout: view.layout.map((card, at) => (card === HIDDEN ? (known.layout[at] ?? card) : card)),
  stock: view.stock.map((card, at) => (card === HIDDEN ? (known.stock[at] ?? card) : card)),
});

/** @param {Rules} rules @param {Line<View>} line */
export const conceal = ({ pairs }, { view }) => ({
  view: {
    ...view,
    layout: view.layout.map((card) => card && (isFaceUp(card) ? card : HIDDEN)),
    stock: view.stock.map((card, at) => (pairs && !at ? card : HIDDEN)),
  },
  seen_stock: null,
});

/** @param {Rules} rules @param {View} view @param {string} move @param {string[]} shown */
export function afterShowing(rules, view, move, shown) {
  const next = make(rules, view, move).view;
  newlyShown(rules, view, next).forEach((pile, at) => {
    if (isPlace(pile)) next.layout[indexOf(pile)] = shown[at];
    else if (pile === "w") next.waste[next.waste.length - 1] = shown[at];
    else next.stock[0] = shown[at];
  });
  return next;
}
