// The table's dialogs: the menu, what it leads to, and the result.

import { _ } from "../web/language.js";
import { firstHalf } from "./drag.js";
import { dialog, onAction, part } from "./elements.js";
import { family } from "./family.js";
import { choose, settings } from "./settings.js";
import { canVibrate, sound } from "./sound.js";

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
  part("autoplay").hidden = !family.safeMoves;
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
  for (const id of ["menu", "settings", "keys", "end", "rules"]) onAction(id, () => openDialog(id));
  onAction("undo", () => table.play("undo"));
  onAction("outcome", () => table.showOutcome());
  onAction("resign", () => {
    dialog("end").close();
    if (!table.send({ type: "resign" })) table.notify(_("A game cannot be ended while offline"));
  });
  for (const each of document.querySelectorAll("dialog")) {
    ignoreOpeningPress(each);
    closeOnBackdrop(each);
  }
  bindSettings(board);
}

const [FIRST_RETRY_MS, LONGEST_RETRY_MS] = [1000, 5000];
let latest = 0;

/**
 * Fetches the result afresh, if it has an address, and shows it. If that fails it tries again, for
 * as long as the dialog stays open.
 * @param {string} url @param {number} waited Since the last try, if this is another.
 */
export async function showOutcome(url, waited = 0) {
  const request = ++latest;
  const html =
    url &&
    (await fetch(url, { cache: "no-store" })
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null));
  if (request !== latest || (waited && !dialog("outcome").open)) return;
  const wait = Math.min(waited + FIRST_RETRY_MS, LONGEST_RETRY_MS);
  if (html === null) setTimeout(() => request === latest && showOutcome(url, wait), wait);
  const body = part("outcome-body");
  const hadFocus = body.contains(document.activeElement);
  if (html) body.innerHTML = html;
  part("outcome-failed").hidden = html !== null;
  for (const other of document.querySelectorAll("dialog"))
    if (other.id !== "outcome") other.close();
  if (!dialog("outcome").open) dialog("outcome").showModal();
  else if (hadFocus) body.focus();
}
