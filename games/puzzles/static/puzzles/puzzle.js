// A puzzle's page: the table's own board, pointers and keys, with each move judged by the server.

import { announce, notify } from "../play/announce.js";
import { Board } from "../play/board.js";
import { isSafe } from "../play/building/autoplay.js";
import { describeClimb, describeMove, moveCaption } from "../play/building/names.js";
import { cardsOf, isFoundation, parseMove } from "../play/building/places.js";
import { after, refusal } from "../play/building/rules.js";
import { dialog, onAction, part, write } from "../play/elements.js";
import { cardName } from "../play/notation.js";
import { pause, post } from "../play/requests.js";
import { sound } from "../play/sound.js";
import { standInForTable } from "../play/standin.js";
import { _ } from "../web/language.js";

/** @import {View} from "../play/building/places.js" */
/** @import {Rules} from "../play/building/rules.js" */

/**
 * @typedef {object} Standing
 * @property {string} rating The player's own.
 * @property {{solved: boolean, change: number | null, trap: string} | null} result
 *   Of their first attempt, once it has ended.
 */
/** @typedef {Standing & {line: string[][]}} Solution Each turn is a move, then automatic ones. */
/**
 * @typedef {Solution & {
 *   status: "playing" | "solved" | "failed",
 *   automatic: string[],
 *   buried: {card: string, pile: string} | null,
 * }} Judgement
 */

/**
 * @type {Standing & {rules: Rules, goal: "win" | "space" | "cell", own: boolean, start: View,
 *   view: View, moves: string[]}}
 */
const puzzle = JSON.parse(part("setup").textContent ?? "");
const { rules, goal, own, start } = puzzle;
const GOAL = { win: _("Win from here"), space: _("Empty a pile"), cell: _("Free a cell") }[goal];
const WHY_IT_WINS = {
  win: "",
  space: _("With that space the game can be won."),
  cell: _("With that cell the game can be won."),
}[goal];
const STILL_WINS = _("Good: that still wins. Keep going.");
/** Between the turns of a line that is shown: one to follow, and one that only finishes a win. */
const [STUDY_MS, FINISH_MS] = [1100, 250];

const RETRY_MS = 1500;

const board = new Board(part("board"), rules, "button");
const page = part("table").dataset;
let { view, moves } = puzzle;
/** Counts the times that the cards were put back, so that a line being shown knows to stop. */
let round = 0;
let said = "";

const table = {
  get view() {
    return view;
  },
  get inPlay() {
    return page.stage === "playing";
  },
  get standing() {
    return said;
  },
  play,
};
const changed = standInForTable(board, table, true);

/** @param {"playing" | "judging" | "showing" | "over"} stage */
function enter(stage) {
  page.stage = stage;
  part("again").hidden = !puzzle.result || !["showing", "over"].includes(stage);
  changed();
}

/** @param {string} title @param {string[]} sentences */
function say(title, ...sentences) {
  const sentence = sentences.filter(Boolean).join(" ");
  write("puzzle-title", title);
  write("puzzle-words", sentence);
  announce((said = `${title}${/[!！]$/.test(title) ? "" : "."} ${sentence}`));
}

/** @param {boolean} rated */
function sayTask(rated) {
  const aim = goal === "win" ? "" : _("Keep the game winnable.");
  const warning = own
    ? _("This is from your own game, with every card in view. Your move here lost.")
    : rated
      ? _("The natural move loses, and there is no undo.")
      : _("You have had this one, so it is unrated.");
  // Cells are in no headline game, so a visitor may never have met one.
  const rule =
    start.cells && !own ? _("Build down in alternating colours. A cell holds one card.") : "";
  say(GOAL, aim, warning, rule);
}

function theTrap() {
  const move = moveCaption(start, puzzle.result?.trap ?? "");
  if (own) return _("Your mistake was to move the %(move)s.", { move });
  return _("The trap was to move the %(move)s.", { move });
}

/** @param {Standing} standing */
function showStanding({ rating, result }) {
  const change = result?.change ? `${result.change > 0 ? "+" : "−"}${Math.abs(result.change)}` : "";
  if (change && !puzzle.result)
    announce(
      _("Your rating is %(rating)s: %(change)s.", { rating: rating.replace("?", ""), change }),
    );
  puzzle.result = result;
  write("rating", rating);
  write("rating-change", change);
  write("answer", result ? _("Answer") : _("Give up"));
  part("next").hidden = !result;
}

/** @param {View} next */
function draw(next) {
  board.show((view = next));
  changed();
}

/** @param {string} move */
function make(move) {
  const before = view;
  draw(after(rules, view, move));
  sound(move.endsWith(">f") ? "up" : "move");
  announce(describeMove(before, view, move));
}

/** @param {string[]} automatic */
function sendUp(automatic) {
  if (!automatic.length) return;
  const before = view;
  const cards = automatic.map((move) => {
    const card = cardsOf(view, parseMove(move)?.from ?? "").at(-1) ?? "";
    view = after(rules, view, move);
    return card;
  });
  draw(view);
  announce(describeClimb(cards, before, view));
}

/** Why a move is not worth sending, or null. @param {string} move */
function objection(move) {
  if (["undo", "redo"].includes(move)) return _("A puzzle has no undo");
  const from = parseMove(move)?.from ?? "";
  const card = isFoundation(from) && cardsOf(view, from).at(-1);
  const isIdle = card && isSafe(rules, view, card);
  return refusal(rules, view, move) ?? (isIdle ? _("No card needs that one down here") : null);
}

/** @param {string} move */
function play(move) {
  if (!table.inPlay) return false;
  const reason = objection(move);
  if (reason) {
    notify(reason);
    return false;
  }
  const before = view;
  part("toast").hidden = true;
  enter("judging");
  make(move);
  void ask("/moves", [...moves, move], before, "playing").then((judgement) => {
    if (!judgement) return undefined;
    moves = [...moves, move];
    return follow(judgement, moveCaption(before, move));
  });
  return true;
}

/**
 * Only the server knows the answer. This keeps trying while it is away: a repeat counts once.
 * If it refuses, the table goes back to this view and stage, and there is no answer.
 * @param {string} route @param {string[]} made All of the player's own moves.
 * @param {View} before @param {"playing" | "over"} stage
 */
async function ask(route, made, before, stage) {
  for (; ; await pause(RETRY_MS)) {
    const { status, body } = await post(part("table"), route, { moves: made.join(" ") });
    const isAway = !status || status >= 500;
    part("offline").hidden = !isAway;
    if (status === 200) return body;
    if (isAway) continue;
    // The attempt has gone on in another tab.
    if (status === 409) return void dispatchEvent(new Event("stale"));
    draw(before);
    enter(stage);
    return notify(body?.detail ?? _("Reload the page to go on."));
  }
}

/** @param {Judgement} judgement @param {string} caption Of the move that was judged. */
async function follow(judgement, caption) {
  const { status, automatic, line, buried } = judgement;
  sendUp(automatic);
  showStanding(judgement);
  if (status === "playing") {
    say(GOAL, STILL_WINS);
    return enter("playing");
  }
  if (!buried) {
    sound("won");
    say(_("Solved!"), WHY_IT_WINS, theTrap());
    if (await show(line, FINISH_MS)) end();
    return;
  }
  if (line.length)
    say(_("That loses"), _("You moved the %(move)s. Watch what follows.", { move: caption }));
  if (!(await show(line, STUDY_MS))) return;
  const cards = board.pile(buried.pile).cards.filter(({ name }) => name === buried.card);
  board.mark(
    "lit",
    cards.map(({ element }) => element),
  );
  const blame = _("Here the %(card)s is needed, and is buried.", { card: cardName(buried.card) });
  say(_("That loses"), _("Once you move the %(move)s, no line wins.", { move: caption }), blame);
  end();
}

/**
 * Plays a line on the table, lighting each move first.
 * @param {string[][]} line @param {number} gap @param {(move: string) => void} [beforeEach]
 * @returns {Promise<boolean>} False if the cards were put back meanwhile.
 */
async function show(line, gap, beforeEach) {
  const started = round;
  enter("showing");
  for (const [move, ...automatic] of line) {
    await pause(board.landsAt - performance.now());
    if (round !== started) return false;
    board.highlight(move);
    beforeEach?.(move);
    await pause(gap);
    if (round !== started) return false;
    make(move);
    sendUp(automatic);
  }
  return true;
}

function end() {
  enter("over");
  part("next").focus();
}

function putCardsBack() {
  round++;
  moves = [];
  draw(start);
}

onAction("again", () => {
  putCardsBack();
  part("board").focus({ preventScroll: true });
  sayTask(false);
  enter("playing");
});

// Giving up cannot be taken back, and the button lies where the last puzzle had "Next".
onAction("answer", () => (puzzle.result ? showAnswer() : dialog("give-up").showModal()));
onAction("give-up", showAnswer);
onAction("rules", () => dialog("rules").showModal());

async function showAnswer() {
  if (page.stage === "judging") return;
  const stage = table.inPlay ? "playing" : "over";
  round++;
  enter("judging");
  /** @type {Solution | undefined} */
  const solution = await ask("/answer", [], view, stage);
  if (!solution) return;
  const { line } = solution;
  showStanding(solution);
  putCardsBack();
  const tell = (/** @type {string} */ move) =>
    say(_("The answer"), _("Move the %(move)s.", { move: moveCaption(view, move) }));
  if (!(await show(line, STUDY_MS, tell))) return;
  say(
    _("The answer"),
    _("First move the %(move)s.", { move: moveCaption(start, line[0][0]) }),
    theTrap(),
  );
  end();
}

showStanding(puzzle);
draw(view);
if (moves.length) say(GOAL, STILL_WINS);
else sayTask(!puzzle.result);
enter("playing");
