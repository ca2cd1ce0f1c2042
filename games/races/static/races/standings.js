// Who stands where in a race that is under way, and what is worth telling when that changes.

import { _, ngettext } from "../web/language.js";
import { nameOf } from "./labels.js";

/** @import {Racer} from "../play/messages.js" */

/**
 * @typedef {Racer & {isOwn: boolean, place: number | null, leads: boolean, gap: number,
 *   toGo: number | null}} Standing
 * `place` is null until somebody leads. `gap` is the leader's cards over the second, and anyone
 * else's under the leader, as a negative. `toGo` is the cards left to a racer who is near the end.
 */

/** @typedef {{seat: number, words: string, kind: "lead" | "passed" | "warning" | "other"}} News */

const LAST_SHARE_OF_CARDS = 1 / 5;
/** In place of `seconds`, for a score reached since the server last gave the times. */
const LATELY = Infinity;

/** @param {Racer} a @param {Racer} b */
const byOrder = (a, b) =>
  (a.rank ?? 0) - (b.rank ?? 0) || b.score - a.score || a.seconds - b.seconds || 0;

/** @param {Racer} a @param {Racer} b */
const areLevel = (a, b) => !byOrder(a, b) && a.seconds !== LATELY;

/** @param {Racer} racer @param {Partial<Racer>} progress @returns {Racer} */
function advanced(racer, progress) {
  const now = { ...racer, ...progress };
  return now.moves && now.score !== racer.score ? { ...now, seconds: LATELY } : now;
}

/** @param {Standing} before @param {Standing} now @param {boolean} ownLed @returns {Generator<News>} */
function* newsOf(before, now, ownLed) {
  const { seat, isOwn, score, status, offline, toGo } = now;
  const name = nameOf(now);
  if (now.leads && !before.leads) {
    if (isOwn) yield { seat, kind: "lead", words: _("You take the lead.") };
    else
      yield {
        seat,
        kind: ownLed ? "passed" : "other",
        words: _("%(name)s takes the lead.", { name }),
      };
  }
  if (isOwn) return;
  if (toGo && !before.toGo && now.moves && score > before.score)
    yield {
      seat,
      kind: "warning",
      words: ngettext(
        "%(name)s has %(count)s card to go.",
        "%(name)s has %(count)s cards to go.",
        toGo,
        { name },
      ),
    };
  if (status === "won" && before.status !== status)
    yield { seat, kind: "other", words: _("%(name)s has finished.", { name }) };
  if (status === "ended" && before.status !== status)
    yield { seat, kind: "other", words: _("%(name)s has stopped at %(score)s.", { name, score }) };
  if (status === "playing" && now.stuck && !before.stuck)
    yield { seat, kind: "other", words: _("%(name)s is stuck.", { name }) };
  if (status === "playing" && offline !== before.offline)
    yield {
      seat,
      kind: "other",
      words: offline ? _("%(name)s is offline.", { name }) : _("%(name)s is back.", { name }),
    };
}

export class RunningOrder {
  /** Best first. @type {Standing[]} */ rows = [];
  /** @type {number | null} */ #own = null;

  /** @param {number} cards The score that wins. */
  constructor(cards) {
    this.cards = cards;
  }

  /**
   * Takes in the server's account of everybody.
   * @param {Racer[]} racers
   * @param {number | null} own The seat of whoever is looking.
   * @param {Partial<Racer>} [ownProgress] As drawn, which may be ahead of the server.
   */
  seat(racers, own, ownProgress = {}) {
    this.#own = own;
    const index = (/** @type {Racer} */ { seat }) => this.rows.findIndex((r) => r.seat === seat);
    const latest = racers.map((racer) => {
      if (racer.seat === own) return advanced(racer, ownProgress);
      // A rival's move may have overtaken this account of them.
      const known = this.rows[index(racer)];
      if (!known || racer.rank || (known.score <= racer.score && known.moves <= racer.moves))
        return racer;
      const { score, moves, heights, undos, rows, backing, stuck } = known;
      return advanced(racer, { score, moves, heights, undos, rows, backing, stuck });
    });
    return this.#rank(latest.sort((a, b) => index(a) - index(b)));
  }

  /**
   * Takes in part of a round's field. Only the server can place them, since it sees the rest.
   * @param {Racer[]} racers Best first.
   * @param {number | null} own
   */
  place(racers, own) {
    this.#own = own;
    const [first, second] = racers;
    const hasBegun = racers.some(({ moves }) => moves);
    const places = racers.map(({ place }) => (hasBegun && place) || null);
    return this.#adopt(racers, places, hasBegun && Boolean(second) && first.place !== second.place);
  }

  /** @param {Partial<Racer> & {seat: number}} progress */
  update(progress) {
    return this.#rank(
      this.rows.map((row) => (row.seat === progress.seat ? advanced(row, progress) : row)),
    );
  }

  /** How the race stands for whoever is looking, in a sentence. */
  get summary() {
    const [first] = this.rows;
    if (!first?.leads) return _("Nobody leads.");
    const own = this.rows.find(({ isOwn }) => isOwn);
    const [name, gap] = [nameOf(first), Math.abs((own ?? first).gap)];
    if (!gap)
      return first === own ? _("You lead on time.") : _("%(name)s leads on time.", { name });
    if (first === own)
      return ngettext("You lead by %(count)s card.", "You lead by %(count)s cards.", gap);
    return own
      ? ngettext(
          "%(name)s leads you by %(count)s card.",
          "%(name)s leads you by %(count)s cards.",
          gap,
          { name },
        )
      : ngettext("%(name)s leads by %(count)s card.", "%(name)s leads by %(count)s cards.", gap, {
          name,
        });
  }

  /**
   * The sort is stable, so whoever reached a score first stays ahead until it is passed.
   * @param {Racer[]} racers In their last order.
   * @returns {News[]}
   */
  #rank(racers) {
    const isOwn = (/** @type {Racer} */ { seat }) => seat === this.#own;
    racers.sort((a, b) => (areLevel(a, b) ? Number(isOwn(a)) - Number(isOwn(b)) : byOrder(a, b)));
    const [first, second] = racers;
    // Aces that are dealt onto the foundations may reach one seat before another, and are no lead.
    const hasLeader = Boolean(second) && first.moves > 0 && !areLevel(first, second);
    const placeOf = (/** @type {Racer} */ racer) =>
      1 + racers.findIndex((other) => other === racer || areLevel(other, racer));
    const places = racers.map((racer) => (hasLeader ? placeOf(racer) : null));
    return this.#adopt(racers, places, hasLeader);
  }

  /**
   * @param {Racer[]} racers Best first.
   * @param {(number | null)[]} places
   * @param {boolean} hasLeader
   * @returns {News[]}
   */
  #adopt(racers, places, hasLeader) {
    const [first, second] = racers;
    const earlier = this.rows;
    this.rows = racers.map((racer, index) => {
      const left = this.cards - racer.score;
      const isNearEnd = racer.status === "playing" && left <= this.cards * LAST_SHARE_OF_CARDS;
      return {
        ...racer,
        isOwn: racer.seat === this.#own,
        place: racer.rank ?? places[index],
        leads: hasLeader && racer === first,
        gap: hasLeader ? racer.score - (racer === first ? second : first).score : 0,
        toGo: isNearEnd ? left : null,
      };
    });
    const ownLed = earlier.some((row) => row.isOwn && row.leads);
    return this.rows.flatMap((now) => {
      const before = earlier.find(({ seat }) => seat === now.seat);
      return before ? [...newsOf(before, now, ownLed)] : [];
    });
  }
}
