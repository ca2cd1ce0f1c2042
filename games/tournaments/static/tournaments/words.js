// How a tournament stands, in words.

import { _, ngettext, ordinal } from "../web/language.js";
import { nameOf } from "../races/labels.js";

/** @import {Tournament} from "./feed.js" */

const SOON_MS = 5 * 60_000;

/** @param {Tournament} tournament */
export const takesEntries = ({ status, format }) =>
  status === "waiting" || (status === "playing" && format === "points");

/** @param {Tournament} tournament */
export function stageOf({ phase, round, rounds }) {
  if (phase === "round") return _("Round %(round)s of %(rounds)s", { round, rounds });
  if (phase === "finished" && round)
    return ngettext(
      "The result, after %(count)s round",
      "The result, after %(count)s rounds",
      round,
    );
  return phase === "break" ? _("After round %(round)s of %(rounds)s", { round, rounds }) : "";
}

/** What the next round waits for, unless it is only its time. @param {Tournament} tournament */
export function awaited({ status, phase, paused, needs, starts_in_ms, host, count, away, format }) {
  if (paused)
    return phase === "round" ? _("There is a pause after this round.") : _("Paused by the host.");
  if (needs === "deal") return _("Proving a deal winnable. One moment.");
  if (needs === "players")
    return format === "knockout"
      ? _("Waiting for two players to open the tournament’s page.")
      : _("Waiting for a player to open the tournament’s page.");
  if (host && away) {
    const fate = count - away > 1 ? _("Starting now would put them out.") : _("A round needs two.");
    return [ngettext("%(count)s player is away.", "%(count)s players are away.", away), fate].join(
      " ",
    );
  }
  if (status !== "waiting" || starts_in_ms !== null) return "";
  if (!host) return _("Waiting for the host to start.");
  return count ? _("Start when everybody has come.") : _("Waiting for the first player.");
}

/**
 * A heading and a sentence for whoever is not at a table.
 * @param {Tournament} tournament
 * @param {boolean} hasPlayed In the round that is in play.
 * @param {boolean} mayJoin
 * @returns {[string, string]}
 */
export function ownWords(tournament, hasPlayed, mayJoin) {
  const { phase, round, rounds, format, count, you, host } = tournament;
  const [stage, next] = [stageOf(tournament), { round: round + 1 }];
  if (tournament.removed) return [_("You have been removed"), _("You can still watch.")];
  if (!you || you.left) {
    const lobby = host ? _("You are the host") : mayJoin ? _("Come and play") : _("You can watch");
    const isLate = round && round < rounds && !host && mayJoin;
    return [stage || lobby, isLate ? _("Join to play from round %(round)s.", next) : ""];
  }
  const isIn = _("You’re in, %(name)s", { name: nameOf(you) });
  const fromNext = _("You play from round %(round)s.", next);
  if (phase === "lobby") {
    const isSoon = (tournament.starts_in_ms ?? 0) < SOON_MS;
    return [
      isIn,
      isSoon
        ? _("Keep this page open, and your cards will come.")
        : _("Be on this page when it starts, and your cards will come."),
    ];
  }
  const place = { place: ordinal(you.rank), field: count };
  if (you.out) return [_("You’re out: %(place)s of %(field)s", place), _("Stay and see who wins.")];
  if (phase === "round") {
    if (hasPlayed) return [stage, _("You have finished. The others race on.")];
    const then = round === rounds || format === "knockout" ? _("You can watch it.") : fromNext;
    return [stage, [_("This round was dealt without you."), then].join(" ")];
  }
  if (format === "knockout")
    return [
      round + 1 === rounds
        ? _("You’re through to the final")
        : _("You’re through to round %(round)s", next),
      "",
    ];
  if (you.gained === null && !you.points) return [isIn, fromNext];
  const values = { round, points: you.points };
  const gained =
    you.gained === null
      ? _("You missed round %(round)s, and have %(points)s in all.", values)
      : ngettext(
          "+%(count)s point in round %(round)s, and %(points)s in all.",
          "+%(count)s points in round %(round)s, and %(points)s in all.",
          you.gained,
          values,
        );
  return [_("You’re %(place)s of %(field)s", place), gained];
}
