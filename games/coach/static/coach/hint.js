// The Hint button at a practice table.

import { onAction, part, write } from "../play/elements.js";
import { family } from "../play/family.js";
import { shortcutOf } from "../play/keys.js";
import { table } from "../play/table.js";
import { _, ngettext } from "../web/language.js";
import { hintGrounds, hintWords, sentences } from "./words.js";

/** @import {Hint} from "../play/messages.js" */

const OFFLINE = _("Hints need a connection. Ask again when you are back online.");

const panel = part("hint");
document.querySelector(".table-bar")?.after(panel);

/** The question on show. @type {{seq: number, hint?: Hint, words?: string} | null} */
let question = null;

const hinted = () => question?.hint?.move ?? question?.hint?.unproved_move ?? null;

/** Its move, or its final way back, is offered. @param {string} words @param {Hint} [hint] */
function show(words, hint) {
  const isNews = words !== question?.words;
  question = { seq: table.seq, hint, words };
  const grounds = hint ? hintGrounds(hint) : "";
  const undos = hint?.searching ? 0 : (hint?.undos ?? 0);
  // For a screen reader, which cannot see the cards lit.
  const route = family.directions(table.rules, hinted() ?? "deal");
  if (isNews) table.announce(sentences(words, route, grounds));
  write("hint-words", words);
  write("hint-grounds", grounds);
  write("hint-back", ngettext("Undo %(count)s move", "Undo %(count)s moves", undos));
  part("hint-play").hidden = !hinted();
  part("hint-back").hidden = !undos;
  panel.hidden = false;
  table.highlight(hinted());
}

function dismiss() {
  if (panel.contains(document.activeElement)) part("hint-ask").focus();
  question = null;
  panel.hidden = true;
  table.highlight(null);
}

/** It follows the moves on the socket, so it is answered for the position on the table. */
function ask() {
  if (!table.inPlay) return;
  question = { seq: table.seq };
  if (!table.send({ type: "hint", seq: table.seq })) show(OFFLINE);
}

function play() {
  const move = hinted();
  if (move) table.play(move);
}

table.on("hint", (answer) => {
  if (answer.seq !== question?.seq || !table.view) return;
  if ("detail" in answer) show(answer.detail);
  else show(hintWords(answer, table.view), answer);
});
table.on("close", () => {
  // A move that is on show stays good, though its proof never came.
  if (question && !hinted() && question.hint?.searching !== false) show(OFFLINE);
});
table.on("change", () => {
  if (question && (question.seq !== table.seq || !table.inPlay)) dismiss();
});
onAction("hint", ask);
onAction("hint-play", play);
onAction("hint-dismiss", dismiss);
onAction("hint-back", () => {
  if (table.line) table.backTo(table.line.steps.length - (question?.hint?.undos ?? 0));
  ask();
});
document.addEventListener("keydown", (event) => {
  if (!shortcutOf(event, ["h"]) || event.repeat) return;
  if (!document.querySelector("dialog[open]")) (hinted() ? play : ask)();
});
