// Cards, as they are written (`TH`) and as they are spoken.

import { _, ngettext } from "../web/language.js";

/** @typedef {{variant: string, stock: string[], waste: string[]} & Record<string, any>} View
 * A position as its player sees it. Its family knows the rest. */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const HIDDEN = "??";

/** From 1 for an ace to 13; 0 for an empty foundation. @param {string | null} card */
export const rank = (card) => (card ? RANKS.indexOf(card[0]) + 1 : 0);

/** @param {string} card */
export const isFaceUp = (card) => card !== HIDDEN && card[0] !== "-";

/** @param {string} suit */
export const isRed = (suit) => suit === "D" || suit === "H";

const COURTS = { A: _("ace"), J: _("jack"), Q: _("queen"), K: _("king") };
const THE_COURTS = { A: _("the ace"), J: _("the jack"), Q: _("the queen"), K: _("the king") };
export const SUIT_NAMES = [_("clubs"), _("diamonds"), _("hearts"), _("spades")];

/** @param {string} card */
export const suitName = (card) => SUIT_NAMES[SUITS.indexOf(card[1])];

/** @param {string} card @param {Record<string, string>} courts @param {string | number} number */
const named = (card, courts, number) =>
  _("%(rank)s of %(suit)s", { rank: courts[card[0]] ?? number, suit: suitName(card) });

/** @param {string} card */
export const cardName = (card) =>
  isFaceUp(card) ? named(card, COURTS, rank(card)) : _("face-down card");

/** With its article, which may depend on its rank. @param {string} card */
export const theCard = (card) =>
  isFaceUp(card)
    ? named(card, THE_COURTS, _("the %(number)s", { number: rank(card) }))
    : _("the face-down card");

/** @param {number} count */
export const cardCount = (count) => ngettext("%(count)s card", "%(count)s cards", count);

/** A deal or an undo that has been made. @param {View} before @param {string} move */
export function plainMoveName(before, move) {
  if (move === "undo") return _("undone");
  return before.stock.length ? _("dealt") : _("waste turned over");
}

/** The advice to deal. @param {View} view */
export const dealAdvice = ({ stock }) =>
  stock.length ? _("deal from the stock") : _("turn the waste over");

/** @template T @param {T[]} list @param {number} at @param {T} item */
export const replaced = (list, at, item) => list.map((each, index) => (index === at ? item : each));
