// A tournament's big screen: who has come, the track, the standings with a replay, and the podium.

import { _, ngettext } from "../web/language.js";
import { part, write } from "../play/elements.js";
import { mayAnimate } from "../races/rows.js";
import { fetchResult, showCrowd, showScene } from "../races/scenes.js";
import { nameOf } from "../races/labels.js";
import { Feed } from "./feed.js";
import { hostControls } from "./host.js";
import { Standings, beforeRound, labelOf } from "./standings.js";
import { watchRounds } from "./watching.js";
import { awaited, stageOf, takesEntries } from "./words.js";

/** @import {Tournament} from "./feed.js" */

const MOST_IN_BREAK = 30;
const MOST_BESIDE_PODIUM = 15;
const SUSPENSE_MS = 2000;

const { id = "", cards } = part("screen").dataset;
const feed = new Feed(id, show);
const standings = new Standings(part("standings"));
const showRound = watchRounds(feed, Number(cards));
const showControls = hostControls(id);
/** Whether a round has only just ended, and its points are shown but not yet added. */
let isInSuspense = false;

/** @param {Tournament} tournament */
function showLobby({ players, count }) {
  showScene("lobby");
  write(
    "arrivals",
    count ? ngettext("%(count)s player", "%(count)s players", count) : _("Who will be first?"),
  );
  showCrowd(
    players.map((each) => ({
      id: each.id,
      name: nameOf(each),
      label: labelOf(each),
      isAway: each.away,
    })),
    count,
  );
}

/** @param {Tournament} tournament */
function showStandings(tournament) {
  const { phase, round, format, players } = tournament;
  const isOver = phase === "finished";
  if (part("screen").dataset.scene === "race" && format === "points" && mayAnimate()) {
    isInSuspense = true;
    setTimeout(() => {
      isInSuspense = false;
      show();
    }, SUSPENSE_MS);
  }
  showScene("standings");
  const last = round ? _("Final standings") : _("It ended before any round was played.");
  write("standings-title", isOver ? last : _("Standings"));
  write("back", isOver ? _("Full result") : _("Back"));
  const leaders = players.slice(0, isOver ? round && MOST_BESIDE_PODIUM : MOST_IN_BREAK);
  standings.draw(tournament, isInSuspense ? beforeRound(leaders) : leaders);
  void fetchResult("result", `${phase} ${round} ${tournament.round_winner}`);
}

function show() {
  const { tournament, trouble } = feed;
  write("reconnecting", trouble);
  if (!tournament) return;
  const { phase, round, rounds } = tournament;
  if (phase === "lobby") showLobby(tournament);
  else if (phase === "round") showScene("race");
  else showStandings(tournament);
  write("stage", stageOf(tournament));
  write("awaited", awaited(tournament));
  part("terms").hidden = Boolean(stageOf(tournament));
  const isOpen = takesEntries(tournament) && round < rounds;
  document.getElementById("late")?.toggleAttribute("hidden", !isOpen);
  showControls(tournament);
  showRound();
}
