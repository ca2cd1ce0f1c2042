// The keys. The cursor is the browser's own focus, so a screen reader follows it.

import { part } from "./elements.js";
import { family } from "./family.js";
import { shortcutOf } from "./keys.js";

/** @import {Board} from "./board.js" */
/** @import {Grip} from "./family.js" */
/** @import {Hand} from "./hand.js" */
/** @import {Table} from "./table.js" */
/** @typedef {Grip & {goTo(pile: string, count?: number): void}} Cursor */

/** These two press whatever has the focus. */
const PRESS_KEYS = ["enter", " "];

/** @param {Board} board @param {Hand} hand @param {Table} table @param {() => void} showHelp */
export function listenToKeys(board, hand, table, showHelp) {
  /** @type {Cursor} */
  const cursor = {
    pile: "",
    count: 1,
    goTo(pile, count = 1) {
      Object.assign(cursor, { pile, count });
      const opened = count > 1 && board.pile(pile).tight ? pile : null;
      if (board.opened !== opened) board.open(opened);
    },
  };
  /** @type {HTMLElement | null} */
  let stop = null;
  let usingKeys = false;

  /** The board is one stop for the Tab key. @param {boolean} focus */
  function showCursor(focus) {
    Object.assign(cursor, family.restOf(board, cursor));
    const pile = board.pile(cursor.pile);
    const before = stop;
    stop = pile.cards.at(-cursor.count)?.element ?? pile.slot;
    if (stop !== before) stop.tabIndex = 0;
    if (focus) stop.focus({ preventScroll: true });
    if (stop !== before) before?.removeAttribute("tabindex");
  }

  function cancel() {
    hand.put(hand.picked?.pile ?? "");
    cursor.goTo(cursor.pile);
  }

  /** @type {Record<string, () => unknown>} */
  const actions = {
    ...family.keys(board, hand, cursor),
    enter: () => (hand.picked ? hand.put(cursor.pile) : hand.send(cursor)),
    " ": () => hand.choose(cursor),
    escape: cancel,
    d: () => table.play("deal"),
    u: () => table.play("undo"),
    z: () => table.play("undo"),
    y: () => table.play("redo"),
    s: () => table.standing,
  };

  /** Holding one of these down is one press. */
  const once = [...PRESS_KEYS, "f", "c", ...(family.isLeafed(board.rules) ? [] : ["d"])];

  Object.assign(cursor, family.restOf(board, cursor));

  document.addEventListener("keydown", (event) => {
    const { target } = event;
    const key = shortcutOf(event, ["?", ...Object.keys(actions)]);
    if (!key || !(target instanceof Element) || target.closest("input, select, textarea")) return;
    if (document.querySelector("dialog[open]")) return;
    if (key === "?") return showHelp();
    const isPress = PRESS_KEYS.includes(key);
    if (!board.view || (isPress && target.closest("a, button, summary"))) return;
    event.preventDefault();
    if (event.repeat && once.includes(key)) return;
    usingKeys = true;
    // With no card in focus, a press only shows the cursor: it must not play a card unseen.
    const said = (!isPress || board.gripOf(target)) && actions[key]();
    if (typeof said === "string") table.announce(said);
    showCursor(true);
  });

  board.element.addEventListener("focusin", ({ target }) => {
    const grip = board.gripOf(target);
    if (grip) Object.assign(cursor, { pile: grip.pile, count: Math.max(1, grip.count) });
  });
  addEventListener("pointerdown", () => (usingKeys = false));
  keepFocusInSight();

  // A card that changes piles loses the focus, which belongs on whatever lies there now.
  table.on("change", () => {
    if (!board.view) return;
    const focused = document.activeElement;
    showCursor(usingKeys && (focused === document.body || board.gripOf(focused) !== null));
  });
}

/** When the control that has the focus goes away, the board as a whole takes it. */
function keepFocusInSight() {
  const board = part("board");
  const moveToBoard = () => board.focus({ preventScroll: true });
  /** @param {Element | null} element */
  const isHidden = (element) => !board.contains(element) && !element?.getClientRects().length;

  new MutationObserver(() => isHidden(document.activeElement) && moveToBoard()).observe(
    part("table"),
    { subtree: true, attributeFilter: ["hidden", "data-status"] },
  );
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", () => {
      const focused = document.activeElement;
      if (focused === document.body || isHidden(focused)) moveToBoard();
    });
  }
}
