// Cards, piles and moves in words.

import { _, ngettext } from "../../web/language.js";
import {
  HIDDEN,
  SUIT_NAMES,
  cardCount,
  cardName,
  dealAdvice,
  isFaceUp,
  plainMoveName,
  suitName,
  theCard,
} from "../notation.js";
import { cardsOf, indexOf, isCell, isFoundation, isTableau, parseMove } from "./places.js";
import { filledSlots, runsLeave } from "./rules.js";

/** @import {View} from "./places.js" */
/** @import {Rules} from "./rules.js" */

/** @param {string} pile */
export function pileName(pile) {
  if (pile === "stock") return _("stock");
  if (pile === "w") return _("waste");
  if (pile === "f") return _("the foundation");
  if (pile === "c") return _("a cell");
  const number = pile.slice(1);
  if (isCell(pile)) return _("cell %(number)s", { number });
  if (isTableau(pile)) return _("pile %(number)s", { number });
  return `${foundationName(pile)}, ${SUIT_NAMES[indexOf(pile) % 4]}`;
}

/** @param {string} pile */
const foundationName = (pile) => _("foundation %(number)s", { number: pile.slice(1) });

/** So many cards of the stock as rows, in a game whose rows are all whole. Else null.
 * @param {Rules} rules @param {number} cards */
export function inRows({ stock, decks, piles }, cards) {
  const atFirst = piles.reduce((left, dealt) => left - dealt, 52 * decks);
  if (stock !== "row" || atFirst % piles.length) return null;
  return ngettext("%(count)s row", "%(count)s rows", Math.ceil(cards / piles.length));
}

/** "pile 3, 4 cards, 2 face down". @param {Rules} rules @param {string} pile @param {string[]} cards */
export function pileLabel(rules, pile, cards) {
  const takesAnySuit = isFoundation(pile) && runsLeave(rules);
  const name = takesAnySuit ? foundationName(pile) : pileName(pile);
  if (!cards.length) return _("%(pile)s, empty", { pile: name });
  const down = isTableau(pile) ? cards.filter((card) => !isFaceUp(card)).length : 0;
  const size = (pile === "stock" && inRows(rules, cards.length)) || cardCount(cards.length);
  const hidden = down && ngettext("%(count)s face down", "%(count)s face down", down);
  return [name, size, hidden].filter(Boolean).join(", ");
}

/** The label, then every card from the playable one back. @param {Rules} rules @param {View} view @param {string} pile */
export function pileInFull(rules, view, pile) {
  const cards = cardsOf(view, pile);
  const listed = isTableau(pile) || pile === "w" ? cards : cards.slice(-1);
  const names = pile === "stock" ? [] : listed.map(cardName).reverse();
  return `${[pileLabel(rules, pile, cards), names.join(", ")].filter(Boolean).join(": ")}.`;
}

/** "2 of 8 runs are up." @param {View} view */
export function runsUp({ foundations }) {
  const whole = foundations.filter((top) => top?.[0] === "K").length;
  return ngettext("%(count)s of %(all)s runs is up.", "%(count)s of %(all)s runs are up.", whole, {
    all: foundations.length,
  });
}

/** The playable cards of these piles, as far as they are known. @param {View} view @param {string[]} piles */
export function tops(view, piles) {
  return piles
    .map((pile) => ({ pile, top: cardsOf(view, pile).at(-1) }))
    .filter(({ top }) => top !== HIDDEN)
    .map(({ pile, top }) =>
      top
        ? _("%(pile)s shows %(card)s.", { pile: pileName(pile), card: cardName(top) })
        : _("%(pile)s is empty.", { pile: pileName(pile) }),
    )
    .join(" ");
}

/** The lowest card of a run, and how many come with it. @param {View} view @param {string} pile @param {number} count */
export function runName(view, pile, count, nameOf = cardName) {
  const card = nameOf(cardsOf(view, pile).at(-count) ?? HIDDEN);
  return count > 1 ? _("%(card)s and %(more)s more", { card, more: count - 1 }) : card;
}

/** A move as it looks, from the view before it: piles show no numbers. @param {View} view @param {string} text */
export function moveCaption(view, text, nameOf = cardName) {
  const move = parseMove(text);
  if (!move || !isTableau(move.to)) return moveName(view, text, nameOf);
  const [card, top] = [runName(view, move.from, move.count, nameOf), cardsOf(view, move.to).at(-1)];
  return top
    ? _("%(card)s onto %(host)s", { card, host: theCard(top) })
    : _("%(card)s to an empty pile", { card });
}

/** A move in words to be spoken, from the view before it. @param {View} view @param {string} text */
export function moveName(view, text, nameOf = cardName) {
  const move = parseMove(text);
  if (!move) return plainMoveName(view, text);
  const card = runName(view, move.from, move.count, nameOf);
  return _("%(card)s to %(pile)s", { card, pile: pileName(move.to) });
}

/** The piles whose playable card is another now. @param {View} before @param {View} now */
function changedPiles(before, now) {
  const piles = [
    ...now.tableau.map((_item, index) => `t${index + 1}`),
    ...(now.cells ?? []).map((_item, index) => `c${index + 1}`),
    "w",
  ];
  return piles.filter((pile) => {
    const [was, is] = [cardsOf(before, pile), cardsOf(now, pile)];
    // A card may uncover its twin.
    return was.at(-1) !== is.at(-1) || was.length !== is.length;
  });
}

/** Whole runs that went up or came back, if any did. @param {View} before @param {View} now */
function describeRuns(before, now) {
  /** @param {View} without @param {View} holding */
  const suits = (without, holding) =>
    filledSlots(without, holding).map((slot) => suitName(holding.foundations[slot] ?? ""));
  const runs = [
    ...suits(before, now).map((suit) => _("A whole run of %(suit)s went up.", { suit })),
    ...suits(now, before).map((suit) => _("A whole run of %(suit)s came back.", { suit })),
  ];
  return runs.length ? `${runs.join(" ")} ${runsUp(now)} ` : "";
}

/** A move of the player's, and what it uncovered. @param {View} before @param {View} now @param {string} move */
export function describeMove(before, now, move) {
  const runs = describeRuns(before, now);
  const uncovered = changedPiles(before, now).filter(
    (pile) => runs || pile !== parseMove(move)?.to,
  );
  return `${moveName(before, move)}. ${runs}${tops(now, uncovered)}`.trim();
}

/** Cards that went up by themselves. @param {string[]} cards @param {View} before @param {View} now */
export function describeClimb(cards, before, now) {
  if (cards.length > 4) return _("%(cards)s cards went up.", { cards: cards.length });
  const names = { cards: cards.map(cardName).join(", ") };
  const went = ngettext("%(cards)s went up.", "%(cards)s went up.", cards.length, names);
  return `${went} ${tops(now, changedPiles(before, now))}`;
}

/** Whatever the server's word changed: mostly cards turned up. @param {View} before @param {View} now */
export function describeNews(before, now) {
  return `${describeRuns(before, now)}${tops(now, changedPiles(before, now))}`.trim();
}

/** @param {View} view @param {string} move */
export const advice = (view, move) =>
  move === "deal"
    ? dealAdvice(view)
    : _("move %(move)s", { move: moveCaption(view, move, theCard) });

/** @param {View} view @param {string} text */
export function instruction(view, text) {
  const move = parseMove(text);
  if (!move) return _("Tap the stock.");
  const card = theCard(cardsOf(view, move.from).at(-move.count) ?? "");
  if (move.to === "f") return _("Send %(card)s up.", { card });
  if (move.to === "c") return _("Move %(card)s to an empty cell.", { card });
  const top = cardsOf(view, move.to).at(-1);
  const cards = move.count > 1 ? _("the run from %(card)s", { card }) : card;
  return top
    ? _("Move %(cards)s onto %(host)s.", { cards, host: theCard(top) })
    : _("Move %(cards)s to the empty pile.", { cards });
}

/** @param {string} text */
export function directions(text) {
  const move = parseMove(text);
  return move
    ? _("From %(from)s to %(to)s.", { from: pileName(move.from), to: pileName(move.to) })
    : "";
}
