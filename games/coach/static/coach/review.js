// The review, on a replay's page: where the game turned and why, and ways to go on from there.

import { onAction, part, write } from "../play/elements.js";
import { family } from "../play/family.js";
import { pause, post } from "../play/requests.js";
import { player, setPlaying } from "../replays/page.js";
import { Timeline } from "../replays/timeline.js";
import { _ } from "../web/language.js";
import { Chart } from "./chart.js";
import * as words from "./words.js";

/** @import {Review, TurningPoint} from "./words.js" */

const [WAIT_MS, PATIENCE_MS] = [500, 120_000];

const panel = part("review");
const mark = part("review-mark");
const tryAgain = /** @type {HTMLButtonElement} */ (part("review-retry"));
const beaten = "beatenAt" in panel.dataset;
const played = player.timeline;
const { rules } = player.board;
/** Where no foundation shows the score, the board says little of how far a game got. */
const scores = !family.showsScore(rules)
  ? {
      each: played.views.map((view) => family.scoreOf(rules, view)),
      most: family.fullScore(rules),
    }
  : null;
const chart = new Chart(played.last, scores, showMove);
part("track").append(mark);

/** The review on show, once it has something to conclude. @type {Review | null} */
let shown = null;
/** Where the game and the winning line part. @type {{seq: number, line: Timeline} | null} */
let fork = null;
/** The turning point that is being explained. @type {TurningPoint | undefined} */
let chosen;

const headingOnShow = () => (shown ? words.reviewWords(shown, beaten)[0] : "");

/** Asks again and again, until the coach has finished. @param {string} query */
async function ask(query = "") {
  panel.dataset.stage = "searching";
  write("review-words", _("Looking for where the game turned…"));
  for (let waited = 0; waited < PATIENCE_MS; waited += WAIT_MS) {
    const { status, body } = await post(panel, query);
    if (status !== 200) return fail(body?.detail ?? _("The coach cannot be reached."), status);
    const review = words.withProofs(body);
    chart.draw(review);
    if (review.turning_points) show(review);
    if (!review.searching) return;
    await pause(WAIT_MS);
  }
  fail(_("The coach is taking too long. Try again later."));
}

/** @param {string} cause @param {number} [status] */
function fail(cause, status) {
  if (!shown) panel.dataset.stage = status === 409 ? "hint" : "offered";
  write(shown ? "review-progress" : "review-words", cause);
}

/** Later answers add proofs. They leave the board alone, unless they bring a new conclusion.
 * @param {Review} review */
function show(review) {
  const { line, winnable_at: seq, lost_at, turning_points } = review;
  const [heading, grounds] = words.reviewWords(review, beaten);
  const isNews = heading !== headingOnShow();
  const isFirst = !shown;
  const named = (/** @type {Review | null} */ each) =>
    each?.turning_points?.map(words.pointName).join();
  if (named(review) !== named(shown)) listPoints(turning_points ?? []);
  shown = review;
  if (line && seq !== null && seq !== fork?.seq) fork = { seq, line: new Timeline(rules, line) };
  write("review-heading", heading);
  // The first words explain the heading. A turning point takes their place, if it is the heading.
  const main = words.mainPoint(review);
  const best = scores && !family.isWon(played.views[played.last]) && words.scoreWords(scores);
  const time = beaten && words.timeWords(played, Number(panel.dataset.beatenAt));
  const said = words.sentences(grounds, best, time);
  const blames = main && review.result !== "won";
  write("review-words", blames ? "" : said);
  write("review-grounds", blames ? said : "");
  write("review-lengths", words.lengthWords(review));
  write("review-progress", review.searching ? _("Still looking for more…") : "");

  const marked = main?.seq ?? lost_at ?? seq;
  mark.style.setProperty("--at", String((marked ?? 0) / Math.max(1, played.last)));
  mark.dataset.kind =
    main?.kind === "luck" ? "luck" : main || lost_at !== null ? "lost" : "winnable";
  mark.setAttribute("aria-label", _("%(heading)s: go there", { heading }));
  part("review-line").hidden = !fork;
  panel.dataset.stage = "done";
  if (isNews) showConclusion();
  else followBoard();
  if (isFirst) tryAgain.scrollIntoView({ block: "nearest" }); // It lies below a short screen.
}

/** Buttons to choose among the turning points, if there is a choice. @param {TurningPoint[]} points */
function listPoints(points) {
  const list = part("review-points");
  const listed = points.length > 1 ? points : [];
  list.replaceChildren(
    ...listed.map((point) => {
      const [item, button] = [document.createElement("li"), document.createElement("button")];
      button.className = "button small";
      button.value = String(point.seq);
      button.textContent = words.pointName(point);
      button.addEventListener("click", () => {
        explain(point);
        part("board").scrollIntoView({ block: "nearest" }); // A phone has scrolled past it.
      });
      item.append(button);
      return item;
    }),
  );
}

/** @param {number} seq */
function showMove(seq) {
  setPlaying(false);
  player.load(played, seq);
}

/** Goes to just before a turning point. @param {TurningPoint} point */
function explain(point) {
  chosen = point;
  const said = words.pointWords(point, played, point.seq === shown?.losing_move);
  const isHeading = headingOnShow().match(/\d+/)?.[0] === String(point.seq);
  write("review-point", words.sentences(!isHeading && `${words.pointName(point)}.`, said));
  for (const button of part("review-points").querySelectorAll("button"))
    button.setAttribute("aria-current", String(button.value === String(point.seq)));
  showMove(point.seq - 1);
}

/** The game as it stood before it went wrong. */
function showConclusion() {
  const main = shown && words.mainPoint(shown);
  if (main) return explain(main);
  chosen = undefined;
  write("review-point", "");
  showMove(shown?.winnable_at ?? 0);
}

function switchLine() {
  if (!fork || player.timeline !== played) return showConclusion();
  setPlaying(false);
  player.load(fork.line, 0);
}

function followBoard() {
  const { seq, timeline, board } = player;
  const onLine = timeline !== played;
  const turnsNext = !onLine && seq + 1 === (chosen?.seq ?? shown?.losing_move);
  // The winning line is not the game's, so from it the game is taken up where the two part.
  const inGame = onLine ? (fork?.seq ?? 0) : seq;
  chart.follow(inGame);
  tryAgain.value = String(inGame);
  tryAgain.disabled = family.isWon(played.views[inGame]);
  mark.hidden =
    onLine || !shown || (!chosen && shown.winnable_at === null && shown.lost_at === null);
  write("review-line", onLine ? _("Back to the game") : _("Show the winning line"));
  write("review-win", onLine && fork ? words.winWords(fork.seq, timeline) : "");
  board.element.classList.toggle("losing", turnsNext);
  if (onLine || turnsNext) board.highlight(timeline.moves[seq + 1] ?? null);
}

player.addEventListener("change", followBoard);
followBoard();
onAction("review", () => ask());
onAction("review-as-hint", () => ask("?as_hint=true"));
onAction("review-line", switchLine);
onAction("review-mark", showConclusion);
if (panel.dataset.stage === "wanted") void ask();
