// Where a tap sends a card.

import { cardsOf, isTableau } from "./notation.js";
import { fits, movesFrom } from "./rules.js";

/** @import {Move, View} from "./notation.js" */
/** @import {Rules} from "./rules.js" */

/** Lower is better. @param {Rules} rules @param {View} view @param {Move} move */
function cost(rules, view, { from, to, count }) {
  if (to === "f") return 0;
  const host = cardsOf(view, to).at(-1);
  if (!host) return 3;
  return fits(rules.group, cardsOf(view, from).at(-count) ?? "", host) ? 1 : 2;
}

/**
 * The best move that has not been tried: a foundation, then a card with which it makes a run,
 * any other card, and a space. When all have been tried, the one tried longest ago.
 * @param {Rules} rules @param {View} view @param {string} from @param {number} count
 * @param {string[]} tried Where the taps just before this one have had the card, in order.
 * @returns {Move | undefined}
 */
export function bestMove(rules, view, from, count, tried) {
  const wholePile = isTableau(from) && count === cardsOf(view, from).length;
  const moves = movesFrom(rules, view, from, count);
  const useful = moves.filter((move) => !wholePile || cost(rules, view, move) < 3);
  return (useful.length ? useful : moves).sort(
    (a, b) =>
      tried.lastIndexOf(a.to) - tried.lastIndexOf(b.to) ||
      cost(rules, view, a) - cost(rules, view, b),
  )[0];
}
