// The keys. The cursor is the browser's own focus, so a screen reader follows it.

import { part } from "./elements.js";
import { runsLeave } from "./goals.js";
import { shortcutOf } from "./keys.js";
import { pileInFull, runsUp, tops } from "./names.js";
import { isCell, isFaceUp, isFoundation, isTableau } from "./notation.js";

/** @import {Board} from "./board.js" */
/** @import {Grip, Hand} from "./hand.js" */
/** @import {Table} from "./table.js" */

const PILE_KEYS = [..."1234567890-="];
/** These two press whatever has the focus. */
const PRESS_KEYS = ["enter", " "];

/** @param {Board} board @param {Hand} hand @param {Table} table @param {() => void} showHelp */
export function listenToKeys(board, hand, table, showHelp) {
  const { rules } = board;
  const piles = [...board.piles.keys()];
  const cells = piles.filter(isCell);
  /** @type {Grip} */
  let cursor = { pile: "t1", count: 1 };
  /** @type {HTMLElement | null} */
  let stop = null;
  let usingKeys = false;

  /** How many of a pile's cards the cursor can visit. @param {string} pile */
  const reach = (pile) =>
    isTableau(pile)
      ? Math.max(1, board.pile(pile).cards.filter(({ name }) => isFaceUp(name)).length)
      : 1;

  /** The board is one stop for the Tab key. @param {boolean} focus */
  function showCursor(focus) {
    const pile = board.pile(cursor.pile);
    cursor.count = Math.min(cursor.count, reach(cursor.pile));
    const before = stop;
    stop = pile.cards.at(-cursor.count)?.element ?? pile.slot;
    if (stop !== before) stop.tabIndex = 0;
    if (focus) stop.focus({ preventScroll: true });
    if (stop !== before) before?.removeAttribute("tabindex");
  }

  /** @param {string} pile @param {number} count */
  function goTo(pile, count = 1) {
    cursor = { pile, count };
    const opened = count > 1 && board.pile(pile).tight ? pile : null;
    if (board.opened !== opened) board.open(opened);
  }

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
    else goTo(cursor.pile, Math.min(cursor.count + 1, reach(cursor.pile)));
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

  function cancel() {
    hand.put(hand.picked?.pile ?? "");
    goTo(cursor.pile);
  }

  /** @param {(pile: string) => boolean} wanted */
  const readTops = (wanted) => table.view && table.announce(tops(table.view, piles.filter(wanted)));

  function readFoundations() {
    if (table.view && runsLeave(rules)) table.announce(runsUp(table.view));
    else readTops(isFoundation);
  }

  /** @type {Record<string, () => unknown>} */
  const actions = {
    ...Object.fromEntries(PILE_KEYS.map((key, index) => [key, () => jump(`t${index + 1}`)])),
    arrowleft: () => across(-1),
    arrowright: () => across(1),
    arrowup: up,
    arrowdown: down,
    enter: () => (hand.picked ? hand.put(cursor.pile) : hand.send(cursor)),
    " ": () => hand.choose(cursor),
    escape: cancel,
    w: () => (cells.length ? nextCell() : jump("w")),
    f: () => playTo("f"),
    ...(cells.length ? { c: () => playTo("c") } : {}),
    d: () => table.play("deal"),
    u: () => table.play("undo"),
    z: () => table.play("undo"),
    y: () => table.play("redo"),
    r: () => table.view && table.announce(pileInFull(rules, table.view, cursor.pile)),
    t: () => readTops((pile) => !isFoundation(pile)),
    g: readFoundations,
    s: () => table.announce(table.standing),
  };

  /** Holding one of these down is one press. */
  const once = [...PRESS_KEYS, "f", "c", ...(rules.stock === "waste" ? [] : ["d"])];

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
    if (!isPress || board.gripOf(target)) actions[key]();
    showCursor(true);
  });

  board.element.addEventListener("focusin", ({ target }) => {
    const grip = board.gripOf(target);
    if (grip) cursor = { pile: grip.pile, count: Math.max(1, grip.count) };
  });
  addEventListener("pointerdown", () => (usingKeys = false));
  keepFocusInSight();

  // A card that changes piles loses the focus, which belongs on whatever lies there now.
  table.on("change", () => {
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
