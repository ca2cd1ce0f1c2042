// Piles and moves in words.

import { HIDDEN, cardName, counted } from "../notation.js";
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
export const topName = (view, pile) => cardName(topOf(view, pile) ?? HIDDEN);

/** @param {Rules} rules @param {string} pile */
export function pileName(rules, pile) {
  if (!isPlace(pile)) return { stock: "the stock", w: "the waste" }[pile] ?? "the cleared cards";
  const places = placesOf(rules);
  const { row } = places[indexOf(pile)];
  return `row ${row + 1}, place ${indexOf(pile) - places.findIndex((place) => place.row === row) + 1}`;
}

/** @param {Rules} rules @param {View} view */
export const passOf = (rules, view) =>
  `Pass ${rules.redeals - view.redeals + 1} of ${rules.redeals + 1}`;

/** @param {Rules} rules @param {View} view @param {string} pile @param {number} count Of its cards. */
export function pileLabel(rules, view, pile, count) {
  const name = pileName(rules, pile).replace("the ", "");
  if (!count) return `${name}, empty`;
  if (isPlace(pile)) return `${name}, ${coversOf(rules, view, pile).length ? "covered" : "free"}`;
  const pass = pile === "stock" && rules.redeals ? `, ${passOf(rules, view).toLowerCase()}` : "";
  return `${name}, ${counted(count, "card")}${pass}`;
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
  const listed = names.join(", ") + (covers.length ? `, under ${covers.join(" and ")}` : "");
  return `${[pileLabel(rules, view, pile, cards.length), listed].filter(Boolean).join(": ")}.`;
}

/** @param {Rules} rules @param {View} view */
export const layoutInFull = (rules, view) =>
  rules.rows
    .map((_, row) => placesOf(rules).filter((place) => place.row === row))
    .map((places, row) => {
      const names = places.map(({ pile }) => (topOf(view, pile) ? topName(view, pile) : "cleared"));
      return places.some(({ pile }) => topOf(view, pile))
        ? `Row ${row + 1}: ${names.join(", ")}. `
        : "";
    })
    .join("");

/** Those of these piles' cards that are known. @param {Rules} rules @param {View} view @param {string[]} piles */
export function tops(rules, view, piles) {
  const known = piles.filter((pile) => topOf(view, pile) !== HIDDEN);
  const free = known.filter(isPlace).map((pile) => topName(view, pile));
  const others = known
    .filter((pile) => pile === "w" || (pile === "stock" && (rules.pairs || !view.stock.length)))
    .map(
      (pile) =>
        `${pile === "w" ? "Waste" : "Stock"}: ${topOf(view, pile) ? topName(view, pile) : "empty"}.`,
    );
  return [...(free.length ? [`Free: ${free.join(", ")}.`] : []), ...others].join(" ");
}

/** @param {Rules} rules @param {View} before @param {View} now */
export function describeNews(rules, before, now) {
  const was = [...playable(rules, before), "stock", "w"];
  const isNews = (/** @type {string} */ pile) =>
    !was.includes(pile) || topOf(before, pile) !== topOf(now, pile);
  return tops(rules, now, [...freePlaces(rules, now), "stock", "w"].filter(isNews));
}

/** @param {View} view @param {string} move */
export function caption(view, move) {
  if (move === "undo") return "undone";
  if (move === "deal") return view.stock.length ? "dealt" : "waste turned over";
  const cards = sourcesOf(move)
    .map((pile) => topName(view, pile))
    .join(" with the ");
  return move.includes(">") ? `${cards} onto the ${topName(view, "w")}` : cards;
}

/** @param {View} view @param {string} move */
export function advice(view, move) {
  if (move === "deal") return view.stock.length ? "deal from the stock" : "turn the waste over";
  const verb = move.includes("+") ? "pair" : move.includes(">") ? "play" : "remove";
  return `${verb} the ${caption(view, move)}`;
}

/** @param {View} view @param {string} move */
export function instruction(view, move) {
  const words = move === "deal" ? "tap the face-down stock" : advice(view, move);
  return `${words[0].toUpperCase()}${words.slice(1)}.`;
}

/** @param {Rules} rules @param {string} move */
export function directions(rules, move) {
  const piles = sourcesOf(move).map((pile) => pileName(rules, pile));
  return piles.length ? `From ${piles.join(", and ")}.` : "";
}
