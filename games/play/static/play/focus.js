// Keeps the keyboard's focus on something that can be seen.

import { part } from "./elements.js";

/** When the control that has the focus goes away, the board as a whole takes it. */
export function keepFocusInSight() {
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
