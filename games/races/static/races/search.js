// The search for a rival on any other page: a line that says so, and the question when one is found.

import { _, ngettext } from "../web/language.js";
import { dialog, onAction, part, write } from "../play/elements.js";
import { sound } from "../play/sound.js";
import { isSearching, search } from "./searching.js";

/** @import {SocketEvent} from "../play/messages.js" */

const line = part("search");
const question = dialog("match");
const { variant = "", words = "" } = line.dataset;
const strip = document.querySelector(".table-strip");
/** When the question runs out, while it is being asked. */
let answerBy = 0;

function showQuestion() {
  const seconds = Math.ceil((answerBy - performance.now()) / 1000);
  write(
    "match-left",
    ngettext("%(count)s second left.", "%(count)s seconds left.", Math.max(seconds, 0)),
  );
  // A game's result closes every other dialog.
  if (answerBy && !question.open) question.showModal();
  if (!answerBy) question.close();
}

/** @param {SocketEvent} message */
function hear(message) {
  if (message.type === "match") {
    if (!answerBy) sound("lead");
    answerBy = performance.now() + message.ms;
    part("accept-match").ariaDisabled = String(message.accepted);
    write("accept-match", message.accepted ? _("Waiting for them") : _("Race now"));
  } else if (message.type === "open") write("search-words", words);
  else if (message.type === "unmatched") withdraw(_("They did not accept. Still looking."));
  else if (message.type === "close") withdraw(message.detail ?? _("Offline. Trying again."));
  else if (message.type === "dismissed") {
    withdraw(message.detail);
    line.classList.add("stopped");
  }
  showQuestion();
}

/** @param {string} why */
function withdraw(why) {
  answerBy = 0;
  write("search-words", why);
}

// The page may be an old copy, or fill the screen and have no room to say that it searches.
if (isSearching(variant) && (strip || !document.querySelector(".at-table, #screen"))) {
  if (strip) strip.prepend(line);
  else document.querySelector("main")?.before(line);
  line.hidden = false;
  const { stop, accept } = search(variant, true, hear);
  const giveUp = () => {
    stop();
    withdraw("");
    line.hidden = true;
    showQuestion();
  };
  onAction("stop-search", giveUp);
  onAction("accept-match", accept);
  question.addEventListener("cancel", giveUp);
  setInterval(() => answerBy && showQuestion(), 250);
}
