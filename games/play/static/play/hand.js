// What a tap, a drag and a key all come down to: pick cards up, put them down, or send them on.

import { _, pgettext } from "../web/language.js";
import { family } from "./family.js";
import { HIDDEN, theCard } from "./notation.js";
import { settings } from "./settings.js";
import { vibrate } from "./sound.js";

/** @import {Board} from "./board.js" */
/** @import {Card} from "./card.js" */
/** @import {Grip} from "./family.js" */
/** @import {Table} from "./table.js" */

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
    return view && this.picked ? family.movesOf(rules, view, this.picked) : [];
  }

  /** Whether a tap there deals. @param {Grip} grip */
  deals(grip) {
    const { rules, view } = this.#board;
    return Boolean(view) && family.deals(rules, view, grip);
  }

  /** Whether what is in hand can go to a pile. @param {string} pile */
  canPut(pile) {
    const { rules, view } = this.#board;
    return this.moves.some(
      ({ move }) => this.picked && move === family.moveTo(rules, view, this.picked, pile),
    );
  }

  /** @param {Grip} grip @returns {void} */
  tap(grip) {
    const board = this.#board;
    if (this.picked) this.put(this.deals(grip) ? this.picked.pile : grip.pile);
    else if (grip.count > 1 && board.pile(grip.pile).tight && !board.opened) board.open(grip.pile);
    else if (settings.tap === "pick") this.choose(grip);
    else this.send(grip, true);
  }

  /** Picks cards up, or puts down those in hand, saying what can be done next. @param {Grip} grip @returns {void} */
  choose(grip) {
    const { rules, view } = this.#board;
    if (this.picked) return this.put(grip.pile);
    if (this.deals(grip)) return this.send(grip);
    if (!view || !this.pick(grip)) return;
    const places = this.moves.map(({ name }) => name).join(pgettext("between places", ", or "));
    const lack = !places && family.whyNoMove(rules, view, grip);
    const options = places ? _("It can go to %(places)s.", { places }) : _("It has nowhere to go.");
    const picked = _("Picked up %(cards)s.", { cards: family.gripName(rules, view, grip) });
    this.#table.announce(`${picked} ${options}`);
    if (lack) this.#table.notify(lack);
  }

  /**
   * Plays the best move, or the next best if these cards were just sent.
   * @param {Grip} grip @param {boolean} tapped Rather than sent by a key.
   */
  send(grip, tapped = false) {
    const { rules, view } = this.#board;
    if (this.deals(grip)) return void this.#table.play("deal", tapped);
    if (!view || !this.#mayLift(grip)) return;
    if (family.hasChoice(rules, view, grip, this.isCareful)) return this.choose(grip);
    const [card] = this.#cards(grip);
    const tried = [...(this.#tour.card === card ? this.#tour.tried : []), grip.pile];
    const move = family.bestMove(rules, view, grip, tried);
    if (!move) {
      const reason = family.whyNoMove(rules, view, grip);
      return this.#refuse(grip, reason ?? _("No move for %(card)s", { card: theCard(card.name) }));
    }
    this.#tour = { card, tried };
    this.#table.play(move, tapped);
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

  /** @param {string} pile */
  put(pile) {
    const { picked } = this;
    if (!picked) return;
    const move = family.moveTo(this.#board.rules, this.#board.view, picked, pile);
    if (move) {
      this.#tour = { tried: [] };
      this.#table.play(move);
    } else this.#table.announce(_("Put back."));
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
      this.moves.map(({ to }) => board.pile(to).top),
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
    const reason = family.liftRefusal(rules, view, { pile: grip.pile, count: cards.length });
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
