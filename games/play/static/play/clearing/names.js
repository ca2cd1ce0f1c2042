// Piles and moves in words.

import { _, pgettext } from "../../web/language.js";
import { HIDDEN, cardCount, cardName, dealAdvice, plainMoveName, theCard } from "../notation.js";
import {
  coversOf,
  freePlaces,
  indexOf,
  isPlace,
  placesOf,
  playable,
  sourcesOf,
  topOf,
} from "./rules.js";

/** @import {Rules, View} from "./rules.js" */

/** @param {View} view @param {string} pile */
export const topName = (view, pile, nameOf = cardName) => nameOf(topOf(view, pile) ?? HIDDEN);

/** @param {Rules} rules @param {string} pile */
export function pileName(rules, pile) {
  if (!isPlace(pile))
    return { stock: _("the stock"), w: _("the waste") }[pile] ?? _("the cleared cards");
  const places = placesOf(rules);
  const { row } = places[indexOf(pile)];
  const place = indexOf(pile) - places.findIndex((each) => each.row === row) + 1;
  return _("row %(row)s, place %(place)s", { row: row + 1, place });
}

/** @param {Rules} rules @param {View} view */
export const passOf = ({ redeals }, view) => ({
  pass: redeals - view.redeals + 1,
  passes: redeals + 1,
});

/** @param {Rules} rules @param {View} view @param {string} pile @param {number} count Of its cards. */
export function pileLabel(rules, view, pile, count) {
  const name =
    { stock: _("stock"), w: _("waste"), gone: _("cleared cards") }[pile] ?? pileName(rules, pile);
  if (!count) return _("%(pile)s, empty", { pile: name });
  if (isPlace(pile))
    return coversOf(rules, view, pile).length
      ? _("%(pile)s, covered", { pile: name })
      : _("%(pile)s, free", { pile: name });
  const pass =
    pile === "stock" && rules.redeals && _("pass %(pass)s of %(passes)s", passOf(rules, view));
  return [name, cardCount(count), pass].filter(Boolean).join(", ");
}

/** With what lies on it; for the waste, with every card from the top down.
 * @param {Rules} rules @param {View} view @param {string} pile @param {string[]} cards */
export function pileInFull(rules, view, pile, cards) {
  const covers = isPlace(pile)
    ? coversOf(rules, view, pile).map((over) => topName(view, over))
    : [];
  const names = cards
    .filter((card) => isPlace(pile) || card !== HIDDEN)
    .map(cardName)
    .reverse();
  const [one, other] = covers;
  if (other) names.push(_("under %(one)s and %(other)s", { one, other }));
  else if (one) names.push(_("under %(one)s", { one }));
  const listed = names.join(", ");
  return `${[pileLabel(rules, view, pile, cards.length), listed].filter(Boolean).join(": ")}.`;
}

/** @param {Rules} rules @param {View} view */
export const layoutInFull = (rules, view) =>
  rules.rows
    .map((_item, row) => placesOf(rules).filter((place) => place.row === row))
    .map((places, row) => {
      const names = places.map(({ pile }) =>
        topOf(view, pile) ? topName(view, pile) : pgettext("place", "cleared"),
      );
      return places.some(({ pile }) => topOf(view, pile))
        ? _("Row %(row)s: %(cards)s.", { row: row + 1, cards: names.join(", ") }) + " "
        : "";
    })
    .join("");

/** Those of these piles' cards that are known. @param {Rules} rules @param {View} view @param {string[]} piles */
export function tops(rules, view, piles) {
  const known = piles.filter((pile) => topOf(view, pile) !== HIDDEN);
  const free = known.filter(isPlace).map((pile) => topName(view, pile));
  const others = known
    .filter((pile) => pile === "w" || (pile === "stock" && (rules.pairs || !view.stock.length)))
    .map((pile) => {
      const card = topOf(view, pile) ? topName(view, pile) : _("empty");
      return pile === "w" ? _("Waste: %(card)s.", { card }) : _("Stock: %(card)s.", { card });
    });
  if (free.length) others.unshift(_("Free: %(cards)s.", { cards: free.join(", ") }));
  return others.join(" ");
}

/** @param {Rules} rules @param {View} before @param {View} now */
export function describeNews(rules, before, now) {
  const was = [...playable(rules, before), "stock", "w"];
  const isNews = (/** @type {string} */ pile) =>
    !was.includes(pile) || topOf(before, pile) !== topOf(now, pile);
  return tops(rules, now, [...freePlaces(rules, now), "stock", "w"].filter(isNews));
}

/** @param {View} view @param {string} move */
export function caption(view, move, nameOf = cardName) {
  const [pile, other] = sourcesOf(move);
  if (!pile) return plainMoveName(view, move);
  const card = topName(view, pile, nameOf);
  if (other)
    return _("%(card)s with %(partner)s", { card, partner: topName(view, other, theCard) });
  return move.includes(">")
    ? _("%(card)s onto %(host)s", { card, host: topName(view, "w", theCard) })
    : card;
}

/** @param {View} view @param {string} move */
export function advice(view, move) {
  if (move === "deal") return dealAdvice(view);
  const [card, partner] = sourcesOf(move).map((pile) => topName(view, pile, theCard));
  if (partner) return _("pair %(card)s with %(partner)s", { card, partner });
  if (!move.includes(">")) return _("remove %(card)s", { card });
  return _("play %(card)s onto %(host)s", { card, host: topName(view, "w", theCard) });
}

/** @param {View} view @param {string} move */
export function instruction(view, move) {
  if (move === "deal") return _("Tap the face-down stock.");
  const words = advice(view, move);
  return _("%(words)s.", { words: words[0].toUpperCase() + words.slice(1) });
}

/** @param {Rules} rules @param {string} move */
export function directions(rules, move) {
  const [one, other] = sourcesOf(move).map((pile) => pileName(rules, pile));
  if (other) return _("From %(one)s, and %(other)s.", { one, other });
  return one ? _("From %(one)s.", { one }) : "";
}
