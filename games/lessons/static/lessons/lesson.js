// The lesson's page: the table's own board, pointers and keys, joined to a script and not a socket.

import { announce, notify } from "../play/announce.js";
import { Board } from "../play/board.js";
import { celebrate } from "../play/celebrate.js";
import { onAction, part, write } from "../play/elements.js";
import { family } from "../play/family.js";
import { pause } from "../play/requests.js";
import { sound } from "../play/sound.js";
import { standInForTable } from "../play/standin.js";
import { _ } from "../web/language.js";
import { Exercise } from "./exercise.js";

/** @import {Rules} from "../play/family.js" */
/** @import {Step} from "./exercise.js" */

/** @type {{rules: Rules, steps: Step[]}} */
const { rules, steps } = JSON.parse(part("setup").textContent ?? "");
const LONGEST_SAVE_MS = 3000;

const board = new Board(part("board"), rules, "button");
// The address holds the step, so that a reload keeps it.
let index = Math.max(
  0,
  steps.findIndex((_item, each) => location.hash === `#step-${each + 1}`),
);
let exercise = new Exercise(rules, steps[index]);

const landing = () => pause(board.landsAt - performance.now());
const task = () => `${exercise.instruction} ${exercise.directions}`;
function standing() {
  const step = _("Step %(step)s of %(steps)s: %(title)s.", {
    step: index + 1,
    steps: steps.length,
    title: exercise.step.title,
  });
  return `${step} ${exercise.words} ${task()}`;
}

const changed = standInForTable(board, {
  get view() {
    return exercise.view;
  },
  get inPlay() {
    return Boolean(exercise.awaited);
  },
  get standing() {
    return standing();
  },
  play,
  notify: (reason) => correct(_("Not that one. %(reason)s.", { reason })),
});

/** @param {string} words */
function correct(words) {
  notify(words);
  announce(task());
}

/** @param {string} move */
function play(move) {
  if (!exercise.awaited) return false;
  const { view, words } = exercise;
  const reason = exercise.play(move);
  if (reason) {
    correct(reason);
    return false;
  }
  sound(family.soundOf(view, exercise.view, move));
  announce(family.describeMove(rules, view, exercise.view, move));
  announce(`${exercise.words === words ? "" : exercise.words} ${task()}`.trim());
  draw();
  if (!exercise.awaited) void (index + 1 < steps.length ? showButton("next") : finish());
  return true;
}

function draw() {
  const { awaited } = exercise;
  board.show(exercise.view);
  board.highlight(awaited ?? null);
  write("step-title", exercise.step.title);
  write("step-words", exercise.words);
  write("instruction-words", exercise.instruction);
  part("instruction").hidden = !awaited;
  part("undo").hidden = awaited !== "undo";
  part("how").hidden = index > 0;
  part("toast").hidden = true;
  changed();
}

function beginStep() {
  write("step-number", String(index + 1));
  [...part("progress").children].forEach((dot, at) => dot.classList.toggle("reached", at <= index));
  part("next").hidden = true;
  clearBoard();
  draw();
  announce(standing());
}

/** A board expects the same cards in every view, and each step has its own. */
function clearBoard() {
  for (const pile of board.piles.values()) {
    for (const { element } of pile.cards.splice(0)) element.remove();
  }
  board.view = null;
  board.refit();
}

/** Once the last card has landed. @param {string} id */
async function showButton(id) {
  await landing();
  part(id).hidden = false;
  part(id).focus();
}

async function finish() {
  write("step-title", _("You won. That’s the game!"));
  announce(_("You won, and the lesson is over."));
  sound("won");
  // Not at once, or the winning tap's own click would cut it short.
  void landing().then(() => celebrate(board));
  const form = /** @type {HTMLFormElement} */ (part("known"));
  const saving = fetch(form.action, { method: "POST", body: new FormData(form) });
  // Saving may make the visitor a guest, so the button that starts a game waits for it.
  // If it fails, the worst that follows is one more offer of the lesson.
  await Promise.race([saving.catch(() => null), pause(LONGEST_SAVE_MS)]);
  await showButton("onward");
}

onAction("undo", () => play("undo"));
onAction("next", () => {
  exercise = new Exercise(rules, steps[++index]);
  history.replaceState(null, "", `#step-${index + 1}`);
  part("board").focus({ preventScroll: true });
  beginStep();
});

beginStep();
