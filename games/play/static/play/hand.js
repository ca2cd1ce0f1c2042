// What a tap, a drag and a key all come down to: pick cards up, put them down, or send them on.

import { bestMove } from "./autoplay.js";
import { cardName, pileName, runName } from "./names.js";
import { HIDDEN, cardsOf, isCell, isTableau, targetOf, writeMove } from "./notation.js";
import { lackOfRoom, liftRefusal, movesFrom } from "./rules.js";
import { settings } from "./settings.js";
import { vibrate } from "./sound.js";

/** @import {Board} from "./board.js" */
/** @import {Card} from "./card.js" */
/** @import {Move, View} from "./notation.js" */
/** @import {Table} from "./table.js" */
/** @typedef {{pile: string, count: number}} Grip So many cards from the top of a pile. */

/** Empty piles are all alike. A cell takes any card, so a stray tap must never fill one.
 * @param {View} view @param {Move[]} moves */
function hasChoice(view, moves) {
  const places = moves.map(({ to }) => (isTableau(to) && !cardsOf(view, to).length ? "space" : to));
  return new Set(places).size > 1 || places.includes("c");
}

export class Hand {
  /** @type {(Grip & {cards: Card[]}) | null} */ picked = null;
  /** The card last tapped, and where those taps have had it. @type {{card?: Card, tried: string[]}} */
  #tour = { tried: [] };
  #board;
  #table;

  /** @param {Board} board @param {Table} table @param {boolean} isCareful For where there is no undo. */
  constructor(board, table, isCareful = false) {
    this.isCareful = isCareful;
    this.#board = board;
    this.#table = table;
    table.on("change", () => this.#keepUp());
  }

  /** The legal moves of the cards picked up. */
  get moves() {
    const { rules, view } = this.#board;
    return view && this.picked ? movesFrom(rules, view, this.picked.pile, this.picked.count) : [];
  }

  /** @param {Grip} grip @returns {void} */
  tap(grip) {
    const board = this.#board;
    if (this.picked) this.put(grip.pile);
    else if (grip.count > 1 && board.pile(grip.pile).tight && !board.opened) board.open(grip.pile);
    else if (settings.tap === "pick") this.choose(grip);
    else this.send(grip, true);
  }

  /** Picks cards up, or puts down those in hand, saying what can be done next. @param {Grip} grip @returns {void} */
  choose(grip) {
    const { rules, view } = this.#board;
    if (this.picked) return this.put(grip.pile);
    if (grip.pile === "stock") return this.send(grip);
    if (!view || !this.pick(grip)) return;
    const places = this.moves.map(({ to }) => pileName(to)).join(", or ");
    const lack = !places && lackOfRoom(rules, view, grip.pile, grip.count);
    const options = places ? `It can go to ${places}.` : "It has nowhere to go.";
    this.#table.announce(`Picked up ${runName(view, grip.pile, grip.count)}. ${options}`);
    if (lack) this.#table.notify(lack);
  }

  /**
   * Plays the best move, or the next best if these cards were just sent.
   * @param {Grip} grip @param {boolean} tapped Rather than sent by a key.
   */
  send(grip, tapped = false) {
    const { rules, view } = this.#board;
    const { pile, count } = grip;
    if (pile === "stock") return void this.#table.play("deal", tapped);
    if (!view || !this.#mayLift(grip)) return;
    if (this.isCareful && hasChoice(view, movesFrom(rules, view, pile, count)))
      return this.choose(grip);
    const [card] = this.#cards(grip);
    const earlier = this.#tour.card === card ? this.#tour.tried : [];
    const tried = [...earlier, targetOf(pile)];
    const move = bestMove(rules, view, pile, count, tried);
    if (!move) {
      const lack = lackOfRoom(rules, view, pile, count);
      return this.#refuse(grip, lack ?? `No move for the ${cardName(card.name)}`);
    }
    this.#tour = { card, tried };
    this.#table.play(writeMove(move), tapped);
  }

  /** @param {Grip} grip */
  pick(grip) {
    this.letGo();
    if (!this.#mayLift(grip)) return false;
    this.picked = { ...grip, cards: this.#cards(grip) };
    this.#light();
    if (this.#board.opened) this.#board.open(null);
    return true;
  }

  /** @param {string} pile Any foundation or cell stands for the one that takes the card. */
  put(pile) {
    const { picked } = this;
    if (!picked) return;
    const isHome = pile === picked.pile || (isCell(pile) && isCell(picked.pile));
    if (isHome || pile === "stock" || pile === "w") {
      this.#table.announce("Put back.");
    } else {
      this.#tour = { tried: [] };
      this.#table.play(writeMove({ from: picked.pile, to: targetOf(pile), count: picked.count }));
    }
    this.letGo();
  }

  /** Whatever is in hand goes back where it lies. */
  letGo() {
    const carried = this.picked?.cards.filter((card) => card.held) ?? [];
    this.picked = null;
    this.#light();
    for (const card of carried) card.release();
    if (carried.length) this.#board.open(null);
  }

  /** The table may change under the hand: by an answer, by automatic play, or from another tab. */
  #keepUp() {
    if (!this.picked) return;
    const lying = this.#cards(this.picked);
    const same = this.picked.cards.every((card, index) => card === lying[index]);
    if (same && this.#table.inPlay) this.#light();
    else this.letGo();
  }

  #light() {
    const board = this.#board;
    board.mark("picked", this.picked?.cards.map((card) => card.element) ?? []);
    board.mark(
      "target",
      this.moves.map((move) => board.destination(move).top),
    );
  }

  /** @param {Grip} grip */
  #cards({ pile, count }) {
    return count ? this.#board.pile(pile).cards.slice(-count) : [];
  }

  /** @param {Grip} grip */
  #mayLift(grip) {
    const { rules, view } = this.#board;
    const cards = this.#cards(grip);
    // A playable card is face down only until the server names it, which deserves no scolding.
    if (!view || !this.#table.inPlay || (cards.length === 1 && cards[0].name === HIDDEN))
      return false;
    const reason = liftRefusal(rules, view, grip.pile, cards.length);
    if (reason) this.#refuse(grip, reason);
    return !reason;
  }

  /** @param {Grip} grip @param {string} reason */
  #refuse(grip, reason) {
    for (const card of this.#cards(grip)) card.shake();
    vibrate("refused");
    this.#table.notify(reason);
  }
}
