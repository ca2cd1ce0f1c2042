// Fingers and mice: a press becomes a tap, a drag, or a hold that opens a tight pile.

import { TALL, strip } from "./faces.js";
import { family } from "./family.js";
import { catchUp, isBehind } from "./frame.js";

/** @import {Board} from "./board.js" */
/** @import {Grip, Spot} from "./family.js" */
/** @import {Hand} from "./hand.js" */
/** @import {Pile} from "./pile.js" */

const SLIP = 7; // A tap may wander this many pixels.
const FLICK_MS = 200; // A drag this short that ends at home was a hasty tap.
const HOLD_MS = 400;

/** @typedef {{x: number, y: number}} Point */

const DOUBLE_MS = 350;
const DOUBLE_PIXELS = 14;

/** The release of the last press that counted. @type {PointerEvent | null} */
let first = null;
let isSecond = false;

/** By a double press's second half, the first has moved a card or closed a panel, so it would land
 * on something that was never aimed at. This is what the first landed on, if the latest press is a second half. @returns {EventTarget | null} */
export const firstHalf = () => (isSecond && first?.target) || null;

addEventListener(
  "pointerdown",
  ({ timeStamp, clientX, clientY }) => {
    isSecond =
      first !== null &&
      timeStamp - first.timeStamp < DOUBLE_MS &&
      Math.hypot(clientX - first.clientX, clientY - first.clientY) < DOUBLE_PIXELS;
  },
  true,
);
// The system may be set to allow a slower double click.
addEventListener("mousedown", ({ detail }) => (isSecond ||= detail === 2), true);
addEventListener("pointerup", (event) => (first = isSecond ? first : event), true);

/** From a point to the nearest edge of a box; 0 inside. @param {Point} point @param {Spot} corner @param {number} width @param {number} height */
const distance = ({ x, y }, corner, width, height) =>
  Math.hypot(
    Math.max(0, corner.x - x, x - corner.x - width * corner.scale),
    Math.max(0, corner.y - y, y - corner.y - height * corner.scale),
  );

/** A column counts all the way down. @param {Board} board @param {Pile} pile @param {Point} point */
function distanceToPile({ layout }, { id, cards, isAbsent }, point) {
  const place = layout.piles[id];
  const toCard = distance(point, cards.at(-1)?.spot ?? place, layout.card, layout.card * TALL);
  return isAbsent
    ? Infinity
    : Math.min(toCard, distance(point, place, layout.card, place.room / place.scale));
}

/** The cards from the one at a point to the top of its pile; none, on a pile's bare felt.
 * It goes by where cards lie, not where a flight has got to.
 * @param {Board} board @param {Point} point @returns {Grip | null} */
function gripAt(board, point) {
  const width = board.layout.card;
  const piles = board.opened ? [board.pile(board.opened)] : [...board.piles.values()];
  piles.sort((a, b) => b.layer - a.layer);
  for (const { id, cards } of piles) {
    const index = cards.findLastIndex(
      ({ spot }) => distance(point, spot, width, width * TALL) <= 1,
    );
    if (index >= 0) return { pile: id, count: cards.length - index };
  }
  const bare = !board.opened && piles.find((pile) => !distanceToPile(board, pile, point));
  return bare ? { pile: bare.id, count: 0 } : null;
}

/**
 * The pile meant by dropping a card with its middle at a point. Any legal pile that the card
 * touches beats a nearer one that would refuse it, unless the card has hardly left home.
 * @param {Board} board @param {Point} point @param {string} home @param {Hand} hand
 * @returns {string}
 */
function dropAt(board, point, home, hand) {
  /** @param {Pile} pile */
  const away = (pile) => distanceToPile(board, pile, point) / board.layout.card;
  const near = [...board.piles.values()]
    .filter((pile) => away(pile) < 0.52)
    .sort((a, b) => away(a) - away(b));
  if (!near.length || away(board.pile(home)) === away(near[0])) return home;
  return (near.find(({ id }) => hand.canPut(id)) ?? near[0]).id;
}

/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {number} began
 * @property {DOMRect} frame
 * @property {Point} start
 * @property {number} timer
 * @property {Point} [corner] Where the first card lay, once the press is a drag.
 */

/** @param {Board} board @param {Hand} hand */
export function listenToPointers(board, hand) {
  /** @type {Press | null} */
  let press = null;

  /** @param {PointerEvent} event @param {DOMRect} frame */
  const pointOf = (event, frame) => ({
    x: event.clientX - frame.left,
    y: event.clientY - frame.top,
  });

  function forget() {
    clearTimeout(press?.timer);
    press = null;
  }

  function cancel() {
    if (press?.corner) hand.letGo();
    forget();
  }

  /** @param {Grip | null} grip */
  function hold(grip) {
    if (!grip || board.opened || !board.pile(grip.pile).tight) return;
    forget();
    board.open(grip.pile);
  }

  /** @param {Press} held */
  function lift(held) {
    clearTimeout(held.timer);
    const grip = gripAt(board, held.start);
    if (!grip?.count || hand.deals(grip)) return;
    const corner = board.pile(grip.pile).cards.at(-grip.count)?.spot;
    if (hand.pick(grip)) held.corner = corner;
    else forget();
  }

  addEventListener("pointerdown", (event) => {
    const interruptsDrag = press?.corner && press.pointer !== event.pointerId;
    cancel();
    const onBoard = event.composedPath().includes(board.element);
    if (interruptsDrag || event.button || !onBoard) return;
    // A tap's mouse events come after its move, and would take the focus from where that put it.
    if (event.pointerType === "touch") event.preventDefault();
    const frame = board.element.getBoundingClientRect();
    const start = pointOf(event, frame);
    const grip = gripAt(board, start);
    const timer = setTimeout(() => hold(grip), HOLD_MS);
    press = { pointer: event.pointerId, began: event.timeStamp, frame, start, timer };
  });

  addEventListener("pointermove", (event) => {
    if (press?.pointer !== event.pointerId) return;
    // A mouse's second button comes as a move, not as another `pointerdown`.
    if (event.buttons > 1) return cancel();
    const { x, y } = pointOf(event, press.frame);
    const [dx, dy] = [x - press.start.x, y - press.start.y];
    if (!press.corner && Math.hypot(dx, dy) > SLIP) lift(press);
    const corner = press?.corner;
    if (!corner) return;
    hand.picked?.cards.forEach((card, index) => {
      card.hold({ x: corner.x + dx, y: corner.y + dy + index * strip(board.layout), scale: 1 });
    });
  });

  addEventListener("pointerup", (event) => {
    if (press?.pointer !== event.pointerId) return;
    const { corner, began, start, frame } = press;
    forget();
    if (!corner) return tapOnce(gripAt(board, start));
    const { picked } = hand;
    if (!picked) return;
    const { x, y } = pointOf(event, frame);
    const { card } = board.layout;
    const [dx, dy] = [x - start.x, y - start.y];
    const middle = { x: corner.x + dx + card / 2, y: corner.y + dy + (card * TALL) / 2 };
    const pile = dropAt(board, middle, picked.pile, hand);
    if (pile !== picked.pile) return hand.put(pile);
    hand.letGo();
    if (event.timeStamp - began < FLICK_MS && Math.hypot(dx, dy) < 3 * SLIP) tapOnce(picked);
  });

  addEventListener("pointercancel", cancel);
  addEventListener("blur", cancel);

  /** A double tap is one tap, except on a stock that players leaf through. @param {Grip | null} grip */
  function tapOnce(grip) {
    if (!firstHalf() || (grip && hand.deals(grip) && family.isLeafed(board.rules))) tap(grip);
  }

  /** @param {Grip | null} grip */
  function tap(grip) {
    if (grip && (grip.count || hand.deals(grip) || hand.picked)) hand.tap(grip);
    else if (board.opened) board.open(null);
    else hand.letGo();
  }

  // A click that no pointer made comes from a screen reader, a switch or a voice.
  board.element.addEventListener("click", ({ detail, target }) => {
    if (detail) return;
    catchUp();
    tap(board.gripOf(target));
  });
  // The mouse events that follow a touch each search the board, and would hold up the first frame.
  board.element.addEventListener("touchend", (event) => {
    if (isBehind() && event.cancelable) event.preventDefault();
  });
  // Chromium would take a fast drag for a fling, and spend the next tap on stopping it.
  board.element.addEventListener(
    "touchmove",
    (event) => event.cancelable && event.preventDefault(),
  );
  board.element.addEventListener("contextmenu", (event) => event.preventDefault());
}
