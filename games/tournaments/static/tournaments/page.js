// A tournament's page, wherever a player is not at a table. It takes them to the next one.

import { _, ngettext } from "../web/language.js";
import { part, write } from "../play/elements.js";
import { stayAwake } from "../races/awake.js";
import { Feed } from "./feed.js";
import { hostControls } from "./host.js";
import { Standings } from "./standings.js";
import { watchRounds } from "./watching.js";
import { awaited, ownWords, takesEntries } from "./words.js";

/** @import {Tournament} from "./feed.js" */

// `played` is the player's game in the race `playedIn`, which was over when this page was made.
const { id = "", cards, played, playedIn, seat } = part("tournament").dataset;
// Each page takes the last one's place, so that Back leaves the tournament.
const feed = new Feed(
  id,
  show,
  ({ game, table }) =>
    game !== played && dispatchEvent(new CustomEvent("stale", { detail: table })),
);
const standings = new Standings(part("standings"));
const showRound = watchRounds(feed, Number(cards), (race) =>
  race === playedIn ? Number(seat) : null,
);
const showControls = hostControls(id);

/** @param {string} id Of a part that the page may lack. @param {unknown} isShown */
const reveal = (id, isShown) => document.getElementById(id)?.toggleAttribute("hidden", !isShown);

/** @param {Tournament} tournament */
function showEntrants(tournament) {
  const { phase, count, players, around } = tournament;
  const near = around.filter(
    (own) => phase !== "lobby" && players.every(({ id }) => id !== own.id),
  );
  part("standings").classList.toggle("in-lobby", phase === "lobby");
  reveal("entrants", count && phase !== "round");
  write(
    "standings-title",
    phase === "lobby" ? ngettext("%(count)s player", "%(count)s players", count) : _("Standings"),
  );
  standings.draw(tournament, [...players, ...near]);
}

function show() {
  const { tournament, trouble } = feed;
  write("reconnecting", trouble);
  reveal("reconnecting", trouble);
  if (!tournament) return;
  if (tournament.phase === "finished") return dispatchEvent(new Event("stale"));
  const { phase, you, removed, race, round, rounds } = tournament;
  const isIn = you && !you.left;
  const isBarred = removed || Boolean(document.getElementById("barred"));
  const mayJoin = !isBarred && (you ? !you.out : takesEntries(tournament));
  const [headline, detail] = ownWords(tournament, race === playedIn, mayJoin);
  write("headline", headline);
  write("detail", `${detail} ${awaited(tournament)}`.trim());
  reveal("join", !isIn && mayJoin && round < rounds);
  reveal("leave", isIn && !you.out);
  reveal("invite-others", takesEntries(tournament) && round < rounds);
  reveal("set-time", tournament.status === "waiting" && tournament.starts_in_ms !== null);
  reveal("watching", phase === "round");
  showEntrants(tournament);
  showControls(tournament);
  showRound();
}

stayAwake();
