// The games that are built on a tableau, as the table needs them: see ../family.js.

import { _ } from "../../web/language.js";
import { useFamily } from "../family.js";
import { HIDDEN, SUITS, isFaceUp } from "../notation.js";
import {
  bestMove,
  broughtDown,
  finishingMoves,
  hasChoice,
  optionOf,
  safeMoves,
} from "./autoplay.js";
import { fan, layOut, spread, swapSides } from "./layout.js";
import { afterShowing, takeBack, takenDown, withAnswer, withKnownCards } from "./lines.js";
import {
  advice,
  describeClimb,
  describeMove,
  describeNews,
  directions,
  inRows,
  instruction,
  moveCaption,
  pileInFull,
  pileLabel,
  pileName,
  runName,
  runsUp,
  tops,
} from "./names.js";
import {
  cardsOf,
  fits,
  indexOf,
  isCell,
  isFoundation,
  isTableau,
  landingOf,
  parseMove,
  pilesOf,
  targetOf,
  writeMove,
} from "./places.js";
import {
  filledSlots,
  isStuck,
  isWon,
  lackOfRoom,
  legalMoves,
  liftRefusal,
  liftable,
  make,
  movesFrom,
  refusal,
  runsLeave,
  scoreOf,
} from "./rules.js";

/** @import {Board} from "../board.js" */
/** @import {Family, Look} from "../family.js" */
/** @import {Hand} from "../hand.js" */
/** @import {Cursor} from "../keyboard.js" */
/** @import {View} from "./places.js" */
/** @import {Rules} from "./rules.js" */

const PILE_KEYS = [..."1234567890-="];

/** @param {Rules} rules @param {string} pile */
function signOf(rules, pile) {
  if (isFoundation(pile)) return runsLeave(rules) ? "" : SUITS[indexOf(pile) % 4];
  if (pile === "stock") return rules.stock === "waste" ? "again" : "closed";
  if (pile === "w" || isCell(pile)) return "";
  return { nothing: "closed", king: "K", anything: "", one_card: "" }[rules.space];
}

/** @param {Rules} rules @param {View} view @param {string} pile @returns {Look} */
function lookOf(rules, view, pile) {
  const cards = cardsOf(view, pile);
  const free = cards.length - liftable(rules, view, pile);
  /** @param {number} at */
  const joined = (at) =>
    isTableau(pile) && at > 0 && at < cards.length && fits(rules.group, cards[at], cards[at - 1]);
  return {
    label: pileLabel(rules, pile, cards),
    shown: isTableau(pile) ? cards.length : pile === "w" ? rules.draw : 1,
    left: pile === "stock" ? (inRows(rules, cards.length) ?? String(cards.length)) : undefined,
    classes: (at) => ({
      stiff: !isFoundation(pile) && at < free && isFaceUp(cards[at]),
      joined: joined(at),
      "in-run": joined(at) || joined(at + 1),
    }),
  };
}

/** How many of a pile's cards the cursor can visit. @param {Board} board @param {string} pile */
const reach = (board, pile) =>
  isTableau(pile)
    ? Math.max(1, board.pile(pile).cards.filter(({ name }) => isFaceUp(name)).length)
    : 1;

/** @param {Board} board @param {Hand} hand @param {Cursor} cursor */
function keys(board, hand, cursor) {
  const { goTo } = cursor;
  /** @type {Rules} */
  const rules = /** @type {any} */ (board.rules);
  const view = () => /** @type {View} */ (board.view);
  const piles = pilesOf(rules);
  const cells = piles.filter(isCell);

  /** @param {number} by */
  const across = (by) =>
    goTo(piles[(piles.indexOf(cursor.pile) + by + piles.length) % piles.length]);

  /** @param {string} pile */
  function jump(pile) {
    if (!piles.includes(pile)) return;
    goTo(pile);
    hand.put(pile);
  }

  function up() {
    if (hand.picked) goTo("f1");
    else goTo(cursor.pile, Math.min(cursor.count + 1, reach(board, cursor.pile)));
  }

  function down() {
    if (isTableau(cursor.pile)) goTo(cursor.pile, Math.max(1, cursor.count - 1));
    else goTo("t1");
  }

  /** @param {"f" | "c"} target */
  function playTo(target) {
    if (hand.picked || hand.pick(cursor)) hand.put(target);
  }

  /** The next that holds a card, or else the first. */
  function nextCell() {
    const held = cells.filter((cell) => board.pile(cell).cards.length);
    const later = held.find((cell) => isCell(cursor.pile) && cell > cursor.pile);
    goTo(later ?? held[0] ?? cells[0]);
  }

  return {
    ...Object.fromEntries(PILE_KEYS.map((key, index) => [key, () => jump(`t${index + 1}`)])),
    arrowleft: () => across(-1),
    arrowright: () => across(1),
    arrowup: up,
    arrowdown: down,
    w: () => (cells.length ? nextCell() : jump("w")),
    f: () => playTo("f"),
    ...(cells.length ? { c: () => playTo("c") } : {}),
    r: () => pileInFull(rules, view(), cursor.pile),
    t: () =>
      tops(
        view(),
        piles.filter((pile) => !isFoundation(pile)),
      ),
    g: () => (runsLeave(rules) ? runsUp(view()) : tops(view(), piles.filter(isFoundation))),
  };
}

/** One empty pile is as good as another. @param {View} view @param {string} text @param {string} meant */
function rename(view, text, meant) {
  const [chosen, awaited] = [parseMove(text), parseMove(meant)];
  const isAlike =
    chosen &&
    awaited &&
    writeMove({ ...chosen, to: awaited.to }) === meant &&
    [chosen.to, awaited.to].every((pile) => isTableau(pile) && !cardsOf(view, pile).length);
  const swapped = isAlike ? { [chosen.to]: awaited.to, [awaited.to]: chosen.to } : {};
  return (/** @type {string} */ move) => move.replace(/t\d+/g, (pile) => swapped[pile] ?? pile);
}

/** @type {Family<Rules, View>} */
export const building = {
  refusal,
  legalMoves,
  make,
  takeBack,
  isWon,
  isStuck,
  scoreOf,
  fullScore: ({ decks }) => 52 * decks,
  heights: ({ tableau }) => tableau.map((pile) => pile.length),
  conceal: (_rules, { view, steps }) => ({
    view: {
      ...view,
      tableau: view.tableau.map((pile) => pile.map((card) => (isFaceUp(card) ? card : HIDDEN))),
      stock: cardsOf(view, "stock"),
    },
    seen_stock: steps.some(({ move, turnedUp }) => move === "deal" && !turnedUp)
      ? view.stock
      : null,
  }),
  withKnownCards,
  withAnswer,
  afterShowing,
  optionOf,
  safeMoves: (rules, line) => safeMoves(rules, line.view, takenDown(line)),
  finishingMoves,
  departures: (rules, before, now) =>
    runsLeave(rules) ? filledSlots(before, now).map((slot) => `f${slot + 1}`) : [],
  describeAutomatic: (before, now) => describeClimb(broughtDown(now, before), before, now),

  pilesOf,
  cardsOf: (_rules, view, pile) => cardsOf(view, pile),
  isDealt: isTableau,
  isGoal: (_rules, pile) => isFoundation(pile),
  layOut(rules, width, height, leftHanded) {
    const usual = layOut(rules, width, height);
    return leftHanded ? swapSides(rules, usual) : usual;
  },
  fan(rules, layout, pile, cards, opened) {
    const { spots, tight } = fan(rules, layout, pile, cards);
    return { spots: opened && tight ? spread(layout, pile, cards.length) : spots, tight };
  },
  signOf,
  lookOf,
  colours({ build }, choice) {
    if (build === "other_colour") return choice === "four" ? "paired" : "two";
    return choice === "two" ? "two" : "four";
  },
  route(rules, view, text) {
    const move = parseMove(text);
    return move && { pile: move.from, count: move.count, to: landingOf(rules, view, move) };
  },

  deals: (_rules, _view, { pile }) => pile === "stock",
  isLeafed: ({ stock }) => stock === "waste",
  liftRefusal: (rules, view, { pile, count }) => liftRefusal(rules, view, pile, count),
  movesOf: (rules, view, { pile, count }) =>
    movesFrom(rules, view, pile, count).map((move) => ({
      move: writeMove(move),
      to: landingOf(rules, view, move),
      name: pileName(move.to),
    })),
  moveTo(_rules, _view, { pile: from, count }, pile) {
    const isHome = pile === from || (isCell(pile) && isCell(from));
    return isHome || pile === "stock" || pile === "w"
      ? null
      : writeMove({ from, to: targetOf(pile), count });
  },
  hasChoice: (rules, view, { pile, count }, isCareful) =>
    isCareful && hasChoice(view, movesFrom(rules, view, pile, count)),
  bestMove(rules, view, { pile, count }, tried) {
    const move = bestMove(rules, view, pile, count, tried.map(targetOf));
    return move && writeMove(move);
  },
  whyNoMove: (rules, view, { pile, count }) => lackOfRoom(rules, view, pile, count),
  rename,
  restOf: (board, { pile, count }) => ({
    pile: pile || "t1",
    count: Math.min(count, reach(board, pile || "t1")),
  }),
  keys,

  showsScore: (rules) => !runsLeave(rules),
  outOf(rules, score) {
    const values = { score, most: 52 * rules.decks };
    return runsLeave(rules)
      ? _("%(score)s of %(most)s in sequence", values)
      : _("%(score)s of %(most)s cards", values);
  },
  gripName: (_rules, view, { pile, count }) => runName(view, pile, count),
  caption: moveCaption,
  advice,
  instruction,
  directions: (_rules, move) => directions(move),
  describeMove: (_rules, before, now, move) => describeMove(before, now, move),
  describeNews: (_rules, before, now) => describeNews(before, now),
  soundOf(before, now, move) {
    if (move.endsWith(">f") || filledSlots(before, now).length) return "up";
    return move === "deal" ? "deal" : "move";
  },
};

useFamily(building);
