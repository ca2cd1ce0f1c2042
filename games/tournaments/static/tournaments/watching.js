// What a page shows of a tournament's time: the round in play on its track, or the wait for the next.

import { _ } from "../web/language.js";
import { Spectator } from "../races/spectator.js";
import { showClock, showRaceClock, showTrack } from "../races/track.js";

/** @import {Feed} from "./feed.js" */

const CLOCK_MS = 200;
const DAY_SECONDS = 24 * 60 * 60;

/**
 * @param {Feed} feed
 * @param {number} cards The score that wins.
 * @param {(race: string) => number | null} ownSeatIn
 * @returns {() => void} To be called when the tournament changes.
 */
export function watchRounds(feed, cards, ownSeatIn = () => null) {
  /** @type {Spectator | null} */ let spectator = null;

  function showTime() {
    if (spectator) return showRaceClock(spectator);
    const { startsIn, tournament } = feed;
    const words = tournament?.round
      ? _("Round %(round)s in", { round: tournament.round + 1 })
      : _("Starts in");
    showClock(words, startsIn !== null && startsIn < DAY_SECONDS ? startsIn : null);
  }
  setInterval(showTime, CLOCK_MS);

  return () => {
    const race = feed.tournament?.phase === "round" ? feed.tournament.race : null;
    if (race !== (spectator?.id ?? null)) {
      spectator?.stop();
      spectator = race
        ? new Spectator(race, cards, (news) => spectator && showTrack(spectator, news))
        : null;
      if (race && spectator) {
        spectator.ownSeat = ownSeatIn(race);
        showTrack(spectator, []);
      }
    }
    showTime();
  };
}
