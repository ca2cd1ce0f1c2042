// The table's page. It joins the game to the socket and the board, and is what a mode builds on.

import { written } from "../web/duration.js";
import { _, ngettext } from "../web/language.js";
import { announce, notify } from "./announce.js";
import { keepBar } from "./bar.js";
import { Board } from "./board.js";
import { lengthOfLastChoice, offerWaysBack } from "./choices.js";
import { listenToPointers } from "./drag.js";
import { part } from "./elements.js";
import { family } from "./family.js";
import { afterFrame, catchUp, inOrder } from "./frame.js";
import { Hand } from "./hand.js";
import { listenToKeys } from "./keyboard.js";
import { openDialog, setUpMenu, showOutcome } from "./menu.js";
import { settings } from "./settings.js";
import { Socket } from "./socket.js";
import { sound } from "./sound.js";
import { Game } from "./state.js";
import { recall, remember } from "./storage.js";

/** @import {Rules} from "./family.js" */
/** @import {ClientMessage, Reject, SocketEvent, State} from "./messages.js" */
/** @import {View} from "./notation.js" */

/**
 * `change` is for whenever the view, `seq` or status may have changed.
 * @typedef {SocketEvent | {type: "change"}} TableEvent
 */

/**
 * @type {{id: string, socket: string, rules: Rules, allows_undo: boolean, allows_hints: boolean,
 *   outcome_url: string}}
 */
const setup = JSON.parse(part("setup").textContent ?? "");
const QUEUE = `queue:${setup.id}`;
const MEMORY = `memory:${setup.id}`;
const AFTER_OWN_MOVE_MS = 170;
const SETTLE_MS = 1500; // Getting ready for offline play must not hold up the deal.

const events = new EventTarget();
const board = new Board(part("board"), setup.rules, "button");
let celebration = Promise.resolve();

/** A game, drawn on the page and joined to its socket. */
export class Table extends Game {
  setup = setup;
  announce = announce;
  notify = notify;
  /** Another may be put in its place, before it starts. @type {Pick<Socket, "send" | "start">} */
  socket = new Socket(setup.socket, (message) => this.hear(message));
  /** As its clock shows them. */
  seconds = 0;
  /** The last `state`, and when it came. @type {{state: State, at: number} | null} */
  heard = null;
  /** Safe cards follow a move forward made in this tab; never an undo, a reload or another tab. */
  #sendsSafeCards = false;
  #queued = this.outbox.moves.length;

  /** Of the piles as drawn, as a rival would see them. */
  get heights() {
    return this.view ? family.heights(this.view) : [];
  }

  /** The figures in the bar, in words. */
  get standing() {
    return ngettext(
      "Score %(score)s, %(count)s move, time %(time)s.",
      "Score %(score)s, %(count)s moves, time %(time)s.",
      this.seq,
      { score: this.score, time: written(this.seconds) },
    );
  }

  /**
   * A server's message is heard after the table has taken it in.
   * @template {TableEvent["type"]} Type
   * @param {Type} type
   * @param {(event: Extract<TableEvent, {type: Type}>) => unknown} listener
   */
  on(type, listener) {
    events.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /** False if offline, and the message is dropped. @param {ClientMessage} message @returns {boolean} */
  send(message) {
    return this.socket.send(message);
  }

  /** Takes in a message of the server's. @param {SocketEvent} message */
  hear(message) {
    inOrder(() => {
      const { view, seq, inPlay, isOver } = this;
      if (message.type === "close") this.outbox.disconnected();
      if (message.type === "state") this.heard = { state: message, at: Date.now() };
      if (this.receive(message)) {
        if (this.seq !== seq) this.#sendsSafeCards = false;
        if (view && this.view) announce(family.describeNews(this.rules, view, this.view));
        else if (this.inPlay) begin();
        const played = this.view;
        this.#playAutomatically();
        this.#draw(played);
        if (this.isOver && !isOver) conclude(inPlay);
      }
      emit(message);
    });
  }

  /**
   * Draws a written move and sends it, or tells the player why not. `undo` and `redo` are for one
   * choice: a move of the player's, with the automatic ones that followed it.
   * @param {string} move
   * @param {boolean} tapped If so its cards take off now, and the rest is drawn a frame later.
   */
  play(move, tapped = false) {
    const before = this.#lineIfAllowed(move);
    if (!before) return false;
    let made = move;
    if (move === "undo") this.undo(lengthOfLastChoice(this.rules, before, settings.autoplay));
    else if (move === "redo") [made] = this.redo();
    else this.make(move);
    // An automatic move would put an end to what is left to redo.
    this.#sendsSafeCards = this.refusal("redo") !== null;
    const played = this.view ?? before.view;
    this.#playAutomatically();
    const show = () => {
      announce(family.describeMove(this.rules, before.view, played, made));
      sound(family.soundOf(before.view, played, made));
      board.opened = null;
      this.#draw(played);
    };
    if (tapped && board.launch(played)) {
      part("table").dataset.unanswered = String(this.outbox.moves.length);
      afterFrame(show);
    } else show();
    return true;
  }

  /** Takes back every move after the first so many, to be redone choice by choice. @param {number} standing */
  backTo(standing) {
    if (!this.#lineIfAllowed("undo")) return false;
    while (this.line && this.line.steps.length > standing && !this.refusal("undo")) {
      const choice = lengthOfLastChoice(this.rules, this.line, settings.autoplay);
      this.undo(Math.min(choice, this.line.steps.length - standing));
    }
    this.#sendsSafeCards = false;
    sound("move");
    board.opened = null;
    this.#draw(this.view);
    return true;
  }

  /** @param {Reject} reject */
  onRollback = ({ reason, detail }) =>
    notify(reason === "stale" ? _("This game has moved on in another window") : detail);

  /** Lights a written move until the position changes; null puts it out. @param {string | null} move */
  highlight = (move) => board.highlight(move);

  /** Fetches the result into its dialog again and opens it, once any celebration is over. */
  showOutcome = () => celebration.then(() => showOutcome(setup.outcome_url));

  /** The line on which a move can be played. If none, it tells the player why. @param {string} move */
  #lineIfAllowed(move) {
    catchUp();
    const reason = this.refusal(move);
    if (reason) notify(reason);
    return reason ? null : this.line;
  }

  /** Safe cards and the finish go all at once, so that no setting or device makes anyone faster. */
  #playAutomatically() {
    while (this.line) {
      const sendsSafe = this.#sendsSafeCards && settings.autoplay;
      const safe = (sendsSafe && family.safeMoves?.(this.rules, this.line)) || [];
      const moves = family.finishingMoves?.(this.rules, this.line.view) ?? safe.slice(0, 1);
      if (!moves.length || this.refusal(moves[0])) return;
      for (const move of moves) this.make(move, true);
    }
  }

  /** @param {View | null} played The view before any automatic moves, which are drawn after it. */
  #draw(played) {
    const before = board.view;
    if (played && JSON.stringify(played) !== JSON.stringify(before))
      board.show(played, { animate: Boolean(before) || this.seq === 0 });
    if (played && this.view && this.view !== played) {
      board.show(this.view, { delay: AFTER_OWN_MOVE_MS });
      announce(family.describeAutomatic?.(played, this.view) ?? "");
    }
    // A tab with no queue of its own must not wipe another's.
    if (this.#queued || this.outbox.moves.length) remember(QUEUE, this.outbox.moves);
    this.#queued = this.outbox.moves.length;
    emit({ type: "change" });
  }
}

/** @type {Table} */
export const table = new Table(
  setup,
  (message) => table.send(message),
  recall(QUEUE, []),
  recall(MEMORY, {}, "sessionStorage"),
);

/** @param {TableEvent} message */
const emit = (message) => events.dispatchEvent(new CustomEvent(message.type, { detail: message }));

function begin() {
  announce(
    _("%(name)s is on the table. Press question mark for the keys.", { name: setup.rules.name }),
  );
  setTimeout(() => dispatchEvent(new Event("played")), SETTLE_MS);
}

/** @param {boolean} justNow Rather than before the page was opened. */
function conclude(justNow) {
  announce(table.status === "won" ? _("You won.") : _("The game has ended."));
  if (justNow && table.status === "won") {
    sound("won");
    // If it cannot be fetched, the result is shown without it.
    const fetched = import("./celebrate.js").catch(() => null);
    celebration = fetched.then((module) => module?.celebrate(board));
  }
  void table.showOutcome();
}

const hand = new Hand(board, table);
listenToPointers(board, hand);
listenToKeys(board, hand, table, () => openDialog("keys"));
keepBar(table);
setUpMenu(board, table);
offerWaysBack(table);

// Safari may leave a page without hiding it, and a phone may discard a hidden one without warning.
for (const type of ["pagehide", "visibilitychange"])
  addEventListener(type, () => remember(MEMORY, table.memory, "sessionStorage"));

// By then every script of the page has run, so a mode misses no message.
document.addEventListener("DOMContentLoaded", () => table.socket.start());
