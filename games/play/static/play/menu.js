// The menu and what it leads to: settings, help, ending the game.

import { dialog, onAction, part } from "./elements.js";
import { canVibrate } from "./haptics.js";
import { firstHalf } from "./presses.js";
import { choose, settings } from "./settings.js";
import { sound } from "./sound.js";

/** @import {Board} from "./board.js" */
/** @import {Table} from "./table.js" */

/** @param {string} id */
export function openDialog(id) {
  dialog("menu").close();
  dialog(id).showModal();
}

const CLICK_FOLLOWS_MS = 100;
/** @type {PointerEvent | undefined} */
let release;
addEventListener("pointerup", (event) => (release = event), true);

/**
 * A press that opens a dialog must not answer it too: neither the second half of a double press,
 * nor the click that follows a tap and lands on whatever is there by then.
 * @param {HTMLDialogElement} element
 */
function ignoreOpeningPress(element) {
  /** @param {MouseEvent} event */
  function ignore(event) {
    const isOfRelease = release && event.timeStamp - release.timeStamp < CLICK_FOLLOWS_MS;
    const began = event.detail ? [firstHalf(), isOfRelease && release?.target] : [];
    if (!began.some((place) => place instanceof Node && !element.contains(place))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  element.addEventListener("click", ignore, true);
}

/** @param {HTMLDialogElement} element */
function closeOnBackdrop(element) {
  element.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const box = element.getBoundingClientRect();
    const outside = x < box.left || x > box.right || y < box.top || y > box.bottom;
    if (target === element && outside) element.close();
  });
}

/** @param {Board} board */
function bindSettings(board) {
  part("haptics").hidden = !canVibrate;
  for (const input of part("settings").querySelectorAll("input")) {
    const name = /** @type {keyof settings} */ (input.name);
    const isSwitch = input.type === "checkbox";
    input.checked = settings[name] === (isSwitch || input.value);
    input.addEventListener("change", () => {
      choose({ [name]: isSwitch ? input.checked : input.value });
      board.refit();
      sound("move");
    });
  }
}

/** @param {Board} board @param {Table} table */
export function setUpMenu(board, table) {
  for (const id of ["menu", "settings", "keys", "end"]) onAction(id, () => openDialog(id));
  onAction("undo", () => table.play("undo"));
  onAction("outcome", () => table.showOutcome());
  onAction("resign", () => {
    dialog("end").close();
    if (!table.send({ type: "resign" })) table.notify("A game cannot be ended while offline");
  });
  for (const each of document.querySelectorAll("dialog")) {
    ignoreOpeningPress(each);
    closeOnBackdrop(each);
  }
  bindSettings(board);
}
