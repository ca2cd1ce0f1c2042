// The Hint button at a practice table.

import { onAction, part, write } from "../play/elements.js";
import { commandOf } from "../play/keys.js";
import { pileName } from "../play/names.js";
import { parseMove } from "../play/notation.js";
import { table } from "../play/table.js";
import { Refused, answers, pause } from "./polling.js";
import { counted, hintWords } from "./words.js";

/** @import {Hint} from "./words.js" */

const panel = part("hint");
document.querySelector(".table-bar")?.after(panel);

/** The question on show, with the `seq` it is about once that is settled.
 * @type {{seq?: number, hint?: Hint} | null} */
let question = null;

/** For a screen reader, which knows piles by number and cannot see them lit. @param {Hint} [hint] */
function route(hint) {
  const move = parseMove(hint?.move ?? "");
  return move ? ` From ${pileName(move.from)} to ${pileName(move.to)}.` : "";
}

/** @param {string} words @param {Hint} [hint] A final one, whose button is then offered. */
function show(words, hint) {
  if (panel.hidden || part("hint-words").textContent !== words) table.announce(words + route(hint));
  write("hint-words", words);
  write("hint-back", `Undo ${counted(hint?.undos ?? 0)}`);
  part("hint-play").hidden = !hint?.move;
  part("hint-back").hidden = !hint?.undos;
  panel.hidden = false;
  table.highlight(hint?.move ?? null);
}

function dismiss() {
  if (panel.contains(document.activeElement)) part("hint-ask").focus();
  question = null;
  panel.hidden = true;
  table.highlight(null);
}

async function ask() {
  if (!table.inPlay) return;
  /** @type {NonNullable<typeof question>} */
  const mine = (question = {});
  const isWanted = () => question === mine;
  // The server must have every move first, or it would answer for an older position.
  while (isWanted() && part("table").dataset.unanswered !== "0") await pause(50);
  mine.seq = table.seq;
  try {
    for await (const hint of answers(panel, isWanted)) {
      if (!table.view || hint.seq !== mine.seq) return dismiss();
      mine.hint = hint.searching ? undefined : hint;
      show(hintWords(hint, table.view), mine.hint);
    }
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (isWanted()) show(error.message);
  }
}

function goBack() {
  const undos = question?.hint?.undos ?? 0;
  if (table.line) table.backTo(table.line.steps.length - undos);
  void ask();
}

function play() {
  const move = question?.hint?.move;
  if (move) table.play(move);
}

onAction("hint", ask);
onAction("hint-play", play);
onAction("hint-back", goBack);
onAction("hint-dismiss", dismiss);
table.on("change", () => {
  if (question?.seq !== undefined && (question.seq !== table.seq || !table.inPlay)) dismiss();
});
document.addEventListener("keydown", (event) => {
  const { repeat, ctrlKey, metaKey, altKey } = event;
  if (!commandOf(event, ["h"]) || repeat || ctrlKey || metaKey || altKey) return;
  if (document.querySelector("dialog[open]")) return;
  if (question?.hint?.move) play();
  else void ask();
});
