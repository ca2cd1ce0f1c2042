// How a tournament stands, in words.

import { counted } from "../races/standings.js";

/** @import {Tournament} from "./feed.js" */

const SOON_MS = 5 * 60_000;
const ENDINGS = /** @type {Record<string, string>} */ ({ one: "st", two: "nd", few: "rd" });
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

/** @param {number} place */
const ordinal = (place) => `${place}${ENDINGS[ordinals.select(place)] ?? "th"}`;

/** @param {Tournament} tournament */
export const takesEntries = ({ status, format }) =>
  status === "waiting" || (status === "playing" && format === "points");

/** @param {Tournament} tournament */
export function stageOf({ phase, round, rounds }) {
  if (phase === "round") return `Round ${round} of ${rounds}`;
  if (phase === "finished" && round) return `The result, after ${counted(round, "round")}`;
  return phase === "break" ? `After round ${round} of ${rounds}` : "";
}

/** What the next round waits for, unless it is only its time. @param {Tournament} tournament */
export function awaited({ status, phase, paused, needs, starts_in_ms, host, count, away, format }) {
  if (paused)
    return phase === "round" ? "There is a pause after this round." : "Paused by the host.";
  if (needs === "deal") return "Proving a deal winnable. One moment.";
  if (needs === "players")
    return `Waiting for ${format === "knockout" ? "two players" : "a player"} to open the tournament’s page.`;
  if (host && away) {
    const fate = count - away > 1 ? "Starting now would put them out." : "A round needs two.";
    return `${counted(away, "player")} ${away === 1 ? "is" : "are"} away. ${fate}`;
  }
  if (status !== "waiting" || starts_in_ms !== null) return "";
  if (!host) return "Waiting for the host to start.";
  return count ? "Start when everybody has come." : "Waiting for the first player.";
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
  if (tournament.removed) return ["You have been removed", "You can still watch."];
  if (!you || you.left) {
    const lobby = host ? "You are the host" : mayJoin ? "Come and play" : "You can watch";
    const isLate = round && round < rounds && !host && mayJoin;
    return [stageOf(tournament) || lobby, isLate ? `Join to play from round ${round + 1}.` : ""];
  }
  if (phase === "lobby") {
    const isSoon = (tournament.starts_in_ms ?? 0) < SOON_MS;
    const advice = isSoon ? "Keep this page open" : "Be on this page when it starts";
    return [`You’re in, ${you.name}`, `${advice}, and your cards will come.`];
  }
  const place = `${ordinal(you.rank)} of ${count}`;
  if (you.out) return [`You’re out: ${place}`, "Stay and see who wins."];
  if (phase === "round") {
    if (hasPlayed) return [stageOf(tournament), "You have finished. The others race on."];
    const isOver = round === rounds || format === "knockout";
    const next = isOver ? "You can watch it." : `You play from round ${round + 1}.`;
    return [stageOf(tournament), `This round was dealt without you. ${next}`];
  }
  if (format === "knockout")
    return [`You’re through to ${round + 1 === rounds ? "the final" : `round ${round + 1}`}`, ""];
  if (you.gained === null && !you.points)
    return [`You’re in, ${you.name}`, `You play from round ${round + 1}.`];
  const gained = you.gained === null ? "You missed" : `+${counted(you.gained, "point")} in`;
  return [`You’re ${place}`, `${gained} round ${round}, and ${you.points} in all.`];
}
