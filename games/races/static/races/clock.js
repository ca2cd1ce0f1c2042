// A race's clock, carried on between the server's messages, and its last ten seconds.

import { ngettext } from "../web/language.js";

/** @typedef {{starts_in_ms: number | null, closes_in_ms: number | null, paused_ms: number}} Times */

const LAST_SECONDS = 10;
const REMINDER_SECONDS = 5;

/**
 * @typedef {object} Reading
 * @property {number | null} startsIn Whole seconds, during the countdown.
 * @property {number | null} left Whole seconds to the limit, while the race has one.
 * @property {boolean} isEnding Whether these are the last ten.
 * @property {boolean} ticked Whether one of those has gone since the last reading.
 * @property {string} words What to announce now, if anything.
 */

export class RaceClock {
  /** @type {Times} */ #times = { starts_in_ms: null, closes_in_ms: null, paused_ms: 0 };
  #heardAt = 0;
  /** The fewest seconds read, so that a correction of the clock repeats nothing. */
  #least = Infinity;

  /** @param {Times} times @param {number} now */
  set(times, now) {
    this.#times = times;
    this.#heardAt = now;
  }

  /** Milliseconds since the start. @param {number} minutes The limit. @param {number} now */
  elapsed(minutes, now) {
    const { closes_in_ms, paused_ms } = this.#times;
    const left = (closes_in_ms ?? 0) - Math.max(now - this.#heardAt, paused_ms);
    return Math.max(0, minutes * 60_000 - left);
  }

  /** @param {number} now @returns {Reading} */
  read(now) {
    const { starts_in_ms, closes_in_ms, paused_ms } = this.#times;
    // The server's times include the pause, during which the clock stands still.
    const since = Math.max(now - this.#heardAt, paused_ms);
    const seconds = (/** @type {number | null} */ ms) =>
      ms === null ? null : Math.max(0, Math.ceil((ms - since) / 1000));
    const left = seconds(closes_in_ms);
    const [was, is] = [this.#least, left ?? Infinity];
    const isEnding = is > 0 && is <= LAST_SECONDS;
    // After an outage the clock may go back by many seconds.
    this.#least = is > was + 1 ? is : Math.min(was, is);
    const ticked = isEnding && is < was;
    const isDue = [LAST_SECONDS, REMINDER_SECONDS].some((mark) => is <= mark && mark < was);
    const words =
      ticked && isDue ? ngettext("%(count)s second left.", "%(count)s seconds left.", is) : "";
    return { startsIn: seconds(starts_in_ms) || null, left, isEnding, ticked, words };
  }
}
