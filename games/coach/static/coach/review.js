// The review, on a replay's page: a mark on the timeline, and a winning line to watch instead.

import { onAction, part, write } from "../play/elements.js";
import { moveCaption } from "../play/names.js";
import { playback, player } from "../replays/page.js";
import { Timeline } from "../replays/timeline.js";
import { Refused, answers } from "./polling.js";
import { advice, counted, lengthWords, reviewWords } from "./words.js";

/** @import {Review} from "./words.js" */

const panel = part("review");
const mark = part("review-mark");
const played = player.timeline;
part("track").append(mark);

/** Where the game and the winning line part. @type {{seq: number, line: Timeline} | null} */
let fork = null;
/** The move after which the game is proved lost. @type {number | null} */
let lostAt = null;

/** @param {string} query */
async function ask(query = "") {
  panel.dataset.stage = "searching";
  write("review-words", "Looking for where the game turned…");
  try {
    for await (const review of answers(panel, () => true, query))
      if (!review.searching) show(review);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    panel.dataset.stage = error.status === 409 ? "hint" : "offered";
    write("review-words", error.message);
  }
}

/** @param {Review} review */
function show(review) {
  const { line, winnable_at: seq, lost_at, losing_move } = review;
  const [heading, grounds] = reviewWords(review);
  const words = [grounds];
  if (losing_move)
    words.push(`It was: ${moveCaption(played.views[losing_move - 1], played.moves[losing_move])}.`);
  if (line && seq !== null) {
    fork = { seq, line: new Timeline(player.board.rules, line) };
    const first = advice(line.start, line.moves[0]);
    words.push(
      `${losing_move ? "Instead" : "From there"}, ${first}, and win in ${counted(line.moves.length)}.`,
    );
  }
  lostAt = lost_at;
  write("review-heading", heading);
  write("review-words", words.join(" ").trim());
  write("review-lengths", lengthWords(review));
  const marked = lost_at ?? seq;
  mark.style.setProperty("--at", String((marked ?? 0) / Math.max(1, played.last)));
  mark.dataset.kind = lost_at === null ? "winnable" : "lost";
  mark.setAttribute("aria-label", `${heading}: go there`);
  part("review-line").hidden = !fork;
  panel.dataset.stage = "done";
  if (marked !== null) showTurningPoint();
}

/** The game as it stood before it went wrong. */
function showTurningPoint() {
  playback.pause();
  player.load(played, fork?.seq ?? lostAt ?? 0);
}

function switchLine() {
  if (!fork || player.timeline !== played) return showTurningPoint();
  playback.pause();
  player.load(fork.line, 0);
}

player.addEventListener("change", () => {
  const { seq, timeline, board } = player;
  const onLine = timeline !== played;
  const losesNext = !onLine && seq === fork?.seq && seq + 1 === lostAt;
  mark.hidden = onLine || (!fork && lostAt === null);
  write("review-line", onLine ? "Back to the game" : "Show the winning line");
  board.element.classList.toggle("losing", losesNext);
  if (onLine || losesNext) board.highlight(timeline.moves[seq + 1] ?? null);
});

onAction("review", () => ask());
onAction("review-as-hint", () => ask("?as_hint=true"));
onAction("review-line", switchLine);
onAction("review-mark", showTurningPoint);
if (panel.dataset.stage === "wanted") void ask();
