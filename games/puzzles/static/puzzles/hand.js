// The table's hand, for where there is no undo: a tap never chooses between two places.

import { Hand } from "../play/hand.js";
import { cardsOf } from "../play/notation.js";
import { movesFrom } from "../play/rules.js";

/** @import {Board} from "../play/board.js" */
/** @import {Grip} from "../play/hand.js" */
/** @import {Table} from "../play/table.js" */

export class CarefulHand extends Hand {
  #board;

  /** @param {Board} board @param {Table} table */
  constructor(board, table) {
    super(board, table);
    this.#board = board;
  }

  /** Cards with a choice are picked up instead. Empty piles are all alike. @param {Grip} grip */
  send(grip, tapped = false) {
    const { rules, view } = this.#board;
    if (!view || grip.pile === "stock") return super.send(grip, tapped);
    const places = movesFrom(rules, view, grip.pile, grip.count).map(({ to }) =>
      to === "f" || cardsOf(view, to).length ? to : "space",
    );
    return new Set(places).size > 1 ? this.choose(grip) : super.send(grip, tapped);
  }
}
