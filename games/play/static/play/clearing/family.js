// The games in which a layout is cleared, as the table needs them: see ../family.js.

import { _, pgettext } from "../../web/language.js";
import { useFamily } from "../family.js";
import { HIDDEN, isFaceUp, theCard } from "../notation.js";
import { fan, layOut } from "./layout.js";
import {
  advice,
  caption,
  describeNews,
  directions,
  instruction,
  layoutInFull,
  passOf,
  pileInFull,
  pileLabel,
  pileName,
  topName,
  tops,
} from "./names.js";
import {
  afterShowing,
  conceal,
  coversOf,
  freePlaces,
  isPlace,
  isStuck,
  isWon,
  legalMoves,
  liftRefusal,
  make,
  moveOf,
  movesFrom,
  placesOf,
  refusal,
  sourcesOf,
  takeBack,
  topOf,
  withKnownCards,
} from "./rules.js";

/** @import {Board} from "../board.js" */
/** @import {Family, Grip, Look} from "../family.js" */
/** @import {Hand} from "../hand.js" */
/** @import {Cursor} from "../keyboard.js" */
/** @import {Rules, View} from "./rules.js" */

/** @param {Rules} rules @param {View} view @param {string} pile */
function cardsOf(rules, view, pile) {
  if (pile === "stock") return conceal(rules, { view, steps: [] }).view.stock.reverse();
  const card = topOf(view, pile);
  return isPlace(pile) ? (card ? [card] : []) : pile === "w" ? view.waste : view.gone;
}

/** @param {Rules} rules @param {View} view @param {string} pile @returns {Look} */
function lookOf(rules, view, pile) {
  const cards = cardsOf(rules, view, pile);
  const isSplit = pile === "stock" && rules.pairs;
  const isCovered = isPlace(pile) && coversOf(rules, view, pile).length > 0;
  const backs = cards.length - Number(isSplit);
  const stockNote = rules.redeals ? _("Pass %(pass)s/%(passes)s", passOf(rules, view)) : _("Stock");
  return {
    label: pileLabel(rules, view, pile, cards.length),
    shown: isSplit ? 2 : 1,
    left: pile === "stock" ? String(backs > 0 ? backs : "") : undefined,
    note: { stock: stockNote, w: _("Waste"), gone: pgettext("pile", "Cleared") }[pile],
    keepsSlot: isSplit,
    classes: (at) => ({
      stiff: isFaceUp(cards[at]) && (isCovered || pile === "gone"),
      covered: isCovered,
    }),
  };
}

/** Where the stock's top card shows, a tap on that plays it, and one on the rest deals.
 * @param {Rules} rules @param {View} view @param {Grip} grip */
const deals = ({ pairs }, { stock }, { pile, count }) =>
  pile === "stock" && !(pairs && count === 1 && stock.length);

/** The other end of a move, from one of its cards. @param {string} move @param {string} pile */
const targetOf = (move, pile) =>
  sourcesOf(move).find((other) => other !== pile) ?? (move.includes(">") ? "w" : "gone");

/** A board's rules and view, which are this family's. @param {Board} board @returns {[Rules, View]} */
const stateOf = ({ rules, view }) => /** @type {any} */ ([rules, view]);

/** Of these places, the one that is nearest to a pile. @param {Board} board @param {string} pile @param {string[]} places */
function nearest({ layout: { piles } }, pile, places) {
  const away = (/** @type {string} */ other) =>
    Math.hypot(piles[other].x - piles[pile].x, piles[other].y - piles[pile].y);
  return [...places].sort((a, b) => away(a) - away(b))[0];
}

/** Never on a cleared place. @param {Board} board @param {Grip} cursor */
function restOf(board, { pile }) {
  const [rules, view] = stateOf(board);
  if (!view || (pile && (!isPlace(pile) || topOf(view, pile)))) return { pile, count: 1 };
  const free = freePlaces(rules, view);
  return { pile: (pile ? nearest(board, pile, free) : free[0]) ?? "w", count: 1 };
}

/** @param {Board} board @param {Hand} _hand @param {Cursor} cursor */
function keys(board, _hand, cursor) {
  const [rules] = stateOf(board);
  const view = () => stateOf(board)[1];
  const places = placesOf(rules);
  const rowOf = (/** @type {string} */ pile) =>
    places.find((place) => place.pile === pile)?.row ?? rules.rows.length;
  const inRow = (/** @type {number} */ row) =>
    places
      .filter((place) => place.row === row && topOf(view(), place.pile))
      .map(({ pile }) => pile);
  const goTo = (/** @type {string | undefined} */ pile) => cursor.goTo(pile ?? cursor.pile);

  /** Among the free cards, the stock and the waste; from a covered card, along its row. @param {number} by */
  function across(by) {
    const open = [...freePlaces(rules, view()), "w", "stock"];
    const piles = open.includes(cursor.pile) ? open : inRow(rowOf(cursor.pile));
    goTo(piles[(piles.indexOf(cursor.pile) + by + piles.length) % piles.length]);
  }

  /** @param {number} by */
  function down(by) {
    let row = rowOf(cursor.pile) + by;
    while (rules.rows[row] && !inRow(row).length) row += by;
    goTo(row >= rules.rows.length ? "w" : nearest(board, cursor.pile, inRow(row)));
  }

  return {
    ...Object.fromEntries(
      [..."1234567890"].map((key, at) => [key, () => goTo(freePlaces(rules, view())[at])]),
    ),
    arrowleft: () => across(-1),
    arrowright: () => across(1),
    arrowup: () => down(-1),
    arrowdown: () => down(1),
    c: () => goTo("stock"),
    w: () => goTo("w"),
    r: () => pileInFull(rules, view(), cursor.pile, cardsOf(rules, view(), cursor.pile)),
    t: () => tops(rules, view(), [...freePlaces(rules, view()), "stock", "w"]),
    g: () => layoutInFull(rules, view()),
  };
}

/** @type {Family<Rules, View>} */
export const clearing = {
  refusal,
  legalMoves,
  make,
  takeBack,
  isWon,
  isStuck,
  scoreOf: (_rules, { layout }) => layout.filter((card) => !card).length,
  fullScore: ({ rows }) => rows.flat().length,
  heights: () => [],
  conceal,
  withKnownCards,
  withAnswer: (_rules, { view, steps }, answer) => ({ view: withKnownCards(answer, view), steps }),
  afterShowing,
  optionOf(rules, view, move) {
    const cards = sourcesOf(move).map((pile) => topOf(view, pile) ?? HIDDEN);
    const safe = rules.pairs && cards.length === 1;
    return { move, card: cards[0] ?? "", name: cards.sort().join("+") || move, safe, idle: false };
  },

  pilesOf: (rules) => [
    ...placesOf(rules).map(({ pile }) => pile),
    "stock",
    "w",
    ...(rules.pairs ? ["gone"] : []),
  ],
  cardsOf,
  isDealt: isPlace,
  isGoal: ({ pairs }, pile) => pile === (pairs ? "gone" : "w"),
  layOut,
  fan,
  signOf(rules, pile, view) {
    if (pile !== "stock") return isPlace(pile) ? null : "";
    if (view?.stock.length) return "onward";
    return view && !refusal(rules, view, "deal") ? "again" : "closed";
  },
  lookOf,
  colours: (_rules, choice) => (choice === "four" ? "four" : "two"),
  route(_rules, _view, move) {
    const [pile] = sourcesOf(move);
    return pile ? { pile, count: 1, to: targetOf(move, pile) } : null;
  },

  deals,
  isLeafed: ({ redeals }) => redeals > 0,
  liftRefusal: (rules, view, { pile }) => liftRefusal(rules, view, pile),
  movesOf: (rules, view, { pile }) =>
    movesFrom(rules, view, pile).map((move) => {
      const to = targetOf(move, pile);
      const place = pileName(rules, to);
      if (!move.includes("+")) return { move, to, name: place };
      return {
        move,
        to,
        name: _("%(card)s in %(place)s", { card: topName(view, to, theCard), place }),
      };
    }),
  moveTo(rules, view, { pile: from }, pile) {
    if (!rules.pairs) return pile === "w" ? moveOf(rules, [from]) : null;
    const move = moveOf(rules, pile === "gone" ? [from] : [from, pile]);
    if (from === "stock" && pile === "w" && refusal(rules, view, move)) return "deal";
    return pile === from ? null : move;
  },
  hasChoice: (rules, view, { pile }) => movesFrom(rules, view, pile).length > 1,
  // With no partner, the stock's card has only the waste to go to.
  bestMove: (rules, view, { pile }) =>
    movesFrom(rules, view, pile)[0] ?? (pile === "stock" ? "deal" : undefined),
  whyNoMove: (rules, view, { pile }) =>
    rules.pairs
      ? _("No free card makes 13 with %(card)s", { card: topName(view, pile, theCard) })
      : refusal(rules, view, moveOf(rules, [pile])),
  restOf,
  keys,

  showsScore: () => false,
  outOf: ({ rows }, score) =>
    _("%(score)s of %(most)s cleared", { score, most: rows.flat().length }),
  gripName: (_rules, view, { pile }) => topName(view, pile),
  caption,
  advice,
  instruction,
  directions,
  describeMove: (rules, before, now, move) =>
    `${caption(before, move)}. ${describeNews(rules, before, now)}`.trim(),
  describeNews,
  soundOf: (_before, _now, move) => (move === "deal" ? "deal" : move === "undo" ? "move" : "up"),
};

useFamily(clearing);
