// The table's page. It joins the game to the socket and the board, and is what a mode builds on.

import { written } from "../web/duration.js";
import { announce, describeClimb, describeMove, describeNews, notify } from "./announce.js";
import { broughtDown } from "./autoplay.js";
import { offerWaysBack } from "./back.js";
import { keepBar } from "./bar.js";
import { Board } from "./board.js";
import { celebrate } from "./celebrate.js";
import { lengthOfLastChoice } from "./choices.js";
import { keepTime } from "./clock.js";
import { Dealer } from "./dealer.js";
import { listenToPointers } from "./drag.js";
import { part } from "./elements.js";
import { keepFocusInSight } from "./focus.js";
import { afterFrame, catchUp, inOrder } from "./frame.js";
import { filledSlots } from "./goals.js";
import { Hand } from "./hand.js";
import { listenToKeys } from "./keyboard.js";
import { openDialog, setUpMenu } from "./menu.js";
import { showOutcome } from "./outcome.js";
import { settings } from "./settings.js";
import { Socket } from "./socket.js";
import { sound } from "./sound.js";
import { Game } from "./state.js";
import { recall, remember } from "./storage.js";

/** @import {ClientMessage, Reject, SocketEvent, State} from "./messages.js" */
/** @import {View} from "./notation.js" */
/** @import {Rules} from "./rules.js" */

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
/** @param {SocketEvent} message */
const hear = (message) => inOrder(() => receive(message));
/** @type {Pick<Socket, "send" | "start">} */
let socket = new Socket(setup.socket, hear);
const game = new Game(
  setup,
  (message) => socket.send(message),
  recall(QUEUE, []),
  recall(MEMORY, {}, "sessionStorage"),
);
const board = new Board(part("board"), setup.rules, "button");
const dealer = new Dealer(game);
let celebration = Promise.resolve();
let queued = game.outbox.moves.length;

/** @typedef {typeof table} Table */
export const table = {
  setup,
  /** As drawn, moves that the server has yet to answer included. Null until the game starts. */
  get view() {
    return game.view;
  },
  /** The view, with the moves that still stand. */
  get line() {
    return game.line;
  },
  get seq() {
    return game.seq;
  },
  get status() {
    return game.status;
  },
  get inPlay() {
    return game.inPlay;
  },
  get confirmed() {
    return game.confirmed;
  },
  get score() {
    return game.score;
  },
  /** As its clock shows them. */
  seconds: 0,
  /** The last `state`, and when it came. @type {{state: State, at: number} | null} */
  heard: null,
  /** The figures in the bar, in words. */
  get standing() {
    return `Score ${game.score}, ${game.seq} moves, time ${written(table.seconds)}.`;
  },

  /**
   * A server's message is heard after the table has taken it in.
   * @template {TableEvent["type"]} Type
   * @param {Type} type
   * @param {(event: Extract<TableEvent, {type: Type}>) => unknown} listener
   */
  on(type, listener) {
    events.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  },

  /** False if offline, and the message is dropped. @param {ClientMessage} message */
  send: (message) => socket.send(message),

  /** Takes in a message as if the server had sent it. */
  hear,

  /** Puts something in the socket's place, before that starts. @param {typeof socket} other */
  connectTo(other) {
    socket = other;
  },

  /**
   * Draws a written move and sends it, or tells the player why not. `undo` and `redo` are for one
   * choice: a move of the player's, with the automatic ones that followed it.
   * @param {string} move
   * @param {boolean} tapped If so its cards take off now, and the rest is drawn a frame later.
   */
  play(move, tapped = false) {
    const before = lineIfAllowed(move);
    if (!before) return false;
    let made = move;
    if (move === "undo") undoChoice();
    else if (move === "redo") [made] = game.redo();
    else game.play(move);
    // An automatic move would put an end to what is left to redo.
    dealer.awake = game.refusal("redo") !== null;
    const played = game.view ?? before.view;
    dealer.play();
    const show = () => {
      announce(describeMove(before.view, played, made));
      const wentUp = made.endsWith(">f") || filledSlots(before.view, played).length;
      sound(wentUp ? "up" : made === "deal" ? "deal" : "move");
      board.opened = null;
      draw(played);
    };
    if (tapped && board.launch(played)) {
      part("table").dataset.unanswered = String(game.outbox.moves.length);
      afterFrame(show);
    } else show();
    return true;
  },

  /**
   * Takes back every move after the first so many, to be redone choice by choice.
   * @param {number} standing
   */
  backTo(standing) {
    if (!lineIfAllowed("undo")) return false;
    while (game.line && game.line.steps.length > standing && !game.refusal("undo"))
      undoChoice(game.line.steps.length - standing);
    dealer.awake = false;
    sound("move");
    board.opened = null;
    draw(game.view);
    return true;
  },

  /** Lights a written move until the position changes; null puts it out. @param {string | null} move */
  highlight: (move) => board.highlight(move),

  /** Fetches the result into its dialog again and opens it, once any celebration is over. */
  showOutcome: () => celebration.then(() => showOutcome(setup.outcome_url)),

  announce,
  notify,
};

/** @param {TableEvent} message */
const emit = (message) => events.dispatchEvent(new CustomEvent(message.type, { detail: message }));

/** The line on which a move can be played. If none, it tells the player why. @param {string} move */
function lineIfAllowed(move) {
  catchUp();
  const reason = game.refusal(move);
  if (reason) notify(reason);
  return reason ? null : game.line;
}

/** @param {number} most How many moves it may take back. */
function undoChoice(most = Infinity) {
  if (!game.line) return;
  game.undo(Math.min(most, lengthOfLastChoice(setup.rules, game.line, settings.autoplay)));
}

/** @param {View | null} played The view before any automatic moves, which are drawn after it. */
function draw(played) {
  const before = board.view;
  if (played && JSON.stringify(played) !== JSON.stringify(before))
    board.show(played, { animate: Boolean(before) || game.seq === 0 });
  if (played && game.view && game.view !== played) {
    board.show(game.view, { delay: AFTER_OWN_MOVE_MS });
    announce(describeClimb(broughtDown(game.view, played), played, game.view));
  }
  // A tab with no queue of its own must not wipe another's.
  if (queued || game.outbox.moves.length) remember(QUEUE, game.outbox.moves);
  queued = game.outbox.moves.length;
  emit({ type: "change" });
}

/** @param {SocketEvent} message */
function receive(message) {
  const { view, seq, inPlay, isOver } = game;
  if (message.type === "close") game.outbox.disconnected();
  if (message.type === "state") table.heard = { state: message, at: Date.now() };
  if (game.receive(message)) {
    if (game.seq !== seq) dealer.awake = false;
    if (view && game.view) announce(describeNews(view, game.view));
    else if (game.inPlay) begin();
    const played = game.view;
    dealer.play();
    draw(played);
    if (game.isOver && !isOver) conclude(inPlay);
  }
  emit(message);
}

function begin() {
  announce(`${setup.rules.name} is on the table. Press question mark for the keys.`);
  setTimeout(() => dispatchEvent(new Event("played")), SETTLE_MS);
}

/** @param {boolean} justNow Rather than before the page was opened. */
function conclude(justNow) {
  announce(game.status === "won" ? "You won." : "The game has ended.");
  if (justNow && game.status === "won") {
    sound("won");
    celebration = celebrate(board);
  }
  void table.showOutcome();
}

game.onRollback = (/** @type {Reject} */ reject) =>
  notify(reject.reason === "stale" ? "This game has moved on in another window" : reject.detail);

const hand = new Hand(board, table);
listenToPointers(board, hand);
listenToKeys(board, hand, table, () => openDialog("keys"));
keepFocusInSight();
keepBar(table, game);
keepTime(table);
setUpMenu(board, table);
offerWaysBack(table);

// Safari may leave a page without hiding it, and a phone may discard a hidden one without warning.
for (const type of ["pagehide", "visibilitychange"])
  addEventListener(type, () => remember(MEMORY, game.memory, "sessionStorage"));

// By then every script of the page has run, so a mode misses no message.
document.addEventListener("DOMContentLoaded", () => socket.start());
