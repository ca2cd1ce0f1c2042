// The table's own hand, pointers and keys, for a page that has no game: a lesson or a puzzle.

import { announce, notify } from "./announce.js";
import { listenToPointers } from "./drag.js";
import { part } from "./elements.js";
import { Hand } from "./hand.js";
import { listenToKeys } from "./keyboard.js";

/** @import {Board} from "./board.js" */
/** @import {Table} from "./table.js" */

/**
 * Returns the function to call whenever the view or `inPlay` may have changed.
 * @param {Board} board
 * @param {Pick<Table, "view" | "inPlay" | "standing" | "play"> & Partial<Table>} own
 */
export function standInForTable(board, own, isCareful = false) {
  const events = new EventTarget();
  const on = events.addEventListener.bind(events);
  const table = Object.setPrototypeOf(own, { on, announce, notify });
  const hand = new Hand(board, table, isCareful);
  listenToPointers(board, hand);
  listenToKeys(board, hand, table, () => notify(part("board-help").textContent ?? ""));
  return () => events.dispatchEvent(new Event("change"));
}
