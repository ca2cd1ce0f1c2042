// The Hint button at a practice table.

import { onAction, part, write } from "../play/elements.js";
import { commandOf } from "../play/keys.js";
import { pileName } from "../play/names.js";
import { parseMove } from "../play/notation.js";
import { table } from "../play/table.js";
import { Refused, answers, pause } from "./polling.js";
import { counted, hintGrounds, hintWords, sentences } from "./words.js";

/** @import {Hint} from "./words.js" */

const panel = part("hint");
document.querySelector(".table-bar")?.after(panel);

/** The question on show, with the `seq` it is about once that is settled.
 * @type {{seq?: number, hint?: Hint} | null} */
let question = null;

/** @param {Hint} [hint] */
const moveOf = (hint) => hint?.move ?? hint?.unproved_move ?? null;

/** For a screen reader, which knows piles by number and cannot see them lit. @param {Hint} [hint] */
function route(hint) {
  const move = parseMove(moveOf(hint) ?? "");
  return move && `From ${pileName(move.from)} to ${pileName(move.to)}.`;
}

/** @param {string} words @param {Hint} [hint] Its move, or its final way back, is offered. */
function show(words, hint) {
  const grounds = hint ? hintGrounds(hint) : "";
  const undos = hint?.searching ? 0 : (hint?.undos ?? 0);
  if (panel.hidden || part("hint-words").textContent !== words)
    table.announce(sentences(words, route(hint), grounds));
  write("hint-words", words);
  write("hint-grounds", grounds);
  write("hint-back", `Undo ${counted(undos)}`);
  part("hint-play").hidden = !moveOf(hint);
  part("hint-back").hidden = !undos;
  panel.hidden = false;
  table.highlight(moveOf(hint));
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
      mine.hint = hint;
      show(hintWords(hint, table.view), hint);
    }
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    // A move that is on show stays good, though its proof never came.
    if (isWanted() && !moveOf(mine.hint)) show(error.message);
  }
}

function goBack() {
  const undos = question?.hint?.undos ?? 0;
  if (table.line) table.backTo(table.line.steps.length - undos);
  void ask();
}

function play() {
  const move = moveOf(question?.hint);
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
  if (moveOf(question?.hint)) play();
  else void ask();
});
