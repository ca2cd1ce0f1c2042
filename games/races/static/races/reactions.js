// The four things that racers can say. They show in the strip or in a dialog, never on the felt.

import { _ } from "../web/language.js";
import { nameOf } from "./labels.js";
import { recall, remember } from "../play/storage.js";

/** @import {Table} from "../play/table.js" */

const SHOWN_MS = 4000;
const REST_MS = 3500; // So that a page never meets the server's limit.
const MUTED = "reactions-muted";
let timer = 0;

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** In every `.heard` of the page, which has the words in `data-words`. @param {string} name @param {string} reaction */
export function showReaction(name, reaction) {
  if (recall(MUTED, false)) return;
  for (const place of all(".heard")) {
    const who = Object.assign(document.createElement("bdi"), {
      textContent: name,
      translate: false,
    });
    const words = JSON.parse(place.dataset.words ?? "")[reaction];
    place.replaceChildren(who, Object.assign(document.createElement("b"), { textContent: words }));
  }
  clearTimeout(timer);
  // The result's own stays, since nothing is under it.
  const clear = () => all(".heard:not(#outcome *)").forEach((place) => place.replaceChildren());
  timer = setTimeout(clear, SHOWN_MS);
}

/** @param {Table} table */
export function offerReactions(table) {
  /** @type {Map<number, string>} */ const names = new Map();
  const [tray, opener] = [all("#tray")[0], all("#react")[0]];
  // The result is fetched again and again, so its row stays outside that part.
  document.getElementById("outcome-body")?.after(...all("#last-words"));
  all("#last-words")[0].hidden = false;

  /** @param {boolean} isOpen */
  function open(isOpen) {
    const hadFocus = tray.contains(document.activeElement);
    tray.hidden = !isOpen;
    opener.ariaExpanded = String(isOpen);
    if (isOpen) tray.querySelector("button")?.focus();
    else if (hadFocus) opener.focus();
  }

  /** @param {boolean} isOff */
  const disable = (isOff) =>
    all("[data-react]").forEach((button) => (button.ariaDisabled = String(isOff)));

  function showMuting() {
    const isMuted = recall(MUTED, false);
    for (const button of all(".mute")) button.ariaPressed = String(isMuted);
    if (isMuted) all(".heard").forEach((place) => place.replaceChildren());
    disable(isMuted);
  }

  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    const reaction = button?.dataset.react;
    if (button?.matches(".mute")) {
      remember(MUTED, !recall(MUTED, false));
      return showMuting();
    }
    if (reaction && button.ariaDisabled !== "true" && table.send({ type: "react", reaction })) {
      showReaction(_("You"), reaction);
      disable(true);
      setTimeout(showMuting, REST_MS);
    }
    open(button === opener);
  });
  tray.addEventListener("keydown", ({ key }) => key === "Escape" && open(false));
  table.on("race", ({ players }) => players.forEach((each) => names.set(each.seat, nameOf(each))));
  table.on("rival", (rival) => names.set(rival.seat, nameOf(rival)));
  table.on("reaction", ({ seat, name = "", reaction }) =>
    showReaction(names.get(seat) ?? nameOf({ name }), reaction),
  );
  // What was said in play is not said of the result.
  table.on("change", () => table.inPlay && all("#outcome .heard")[0].replaceChildren());
  showMuting();
}
