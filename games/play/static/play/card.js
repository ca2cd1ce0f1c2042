// One card on the board: its element, which side shows, and its flight from spot to spot.

import { face } from "./faces.js";
import { HIDDEN, cardName } from "./notation.js";
import { wantsMotion } from "./settings.js";

/** @import {Spot} from "./family.js" */
/** @typedef {{spot: Spot, layer: number, until: number}} Stop A rest on the way, until so many ms from now. */

export const FLIGHT_MS = 220;
const EASING = "cubic-bezier(.2,.7,.3,1)";
const ALOFT = 400;
const STOPPED = 300;
const NUDGE = 20;

/** @param {Spot} spot @param {Spot} origin */
const transform = ({ x, y, scale }, origin) =>
  `translate(${Math.round(x) - Math.round(origin.x)}px,${Math.round(y) - Math.round(origin.y)}px) scale(${scale})`;

export class Card {
  element = document.createElement("div");
  name = "";
  pile = "";
  index = 0;
  /** Where it lies, or will once it lands. @type {Spot} */
  spot = { x: 0, y: 0, scale: 1 };
  /** Where a hand holds it, if one does. @type {Spot | null} */
  held = null;
  #origin = this.spot;
  #from = this.spot;
  #layer = 0;
  #size = 0;
  #leftOnly = false;
  #dropped = false;
  #launched = false;
  #takeOff = 0;
  /** @type {Animation | null} */ #flight = null;
  /** To a stop on the way. @type {Animation | null} */ #approach = null;

  /** @param {string} role */
  constructor(role) {
    this.element.className = "card";
    this.element.setAttribute("role", role);
  }

  get isFlying() {
    return this.#flight?.playState === "running";
  }

  /** Whether it is still to be drawn where it lies, after a hand let it go. */
  get isDropped() {
    return this.#dropped;
  }

  /** Whether it lies out of sight in a squared pile. */
  get isBuried() {
    return this.element.classList.contains("buried");
  }

  /** Where it is to be seen at this instant. @returns {Spot} */
  get seenAt() {
    const progress = this.isFlying ? this.#flight?.effect?.getComputedTiming().progress : null;
    if (typeof progress !== "number") return this.held ?? this.spot;
    /** @param {keyof Spot} key */
    const along = (key) => this.#from[key] + (this.spot[key] - this.#from[key]) * progress;
    return { x: along("x"), y: along("y"), scale: along("scale") };
  }

  /**
   * @param {string} name @param {number} size Of its index.
   * @param {boolean} leftOnly The next card covers its right half. @param {boolean} animate
   */
  show(name, size, leftOnly, animate) {
    if (name === this.name && size === this.#size && leftOnly === this.#leftOnly) return;
    const picture = face(name, size, leftOnly);
    this.element.replaceChildren(picture);
    this.element.dataset.card = name;
    this.element.setAttribute("aria-label", cardName(name));
    if (animate && this.name && (name === HIDDEN) !== (this.name === HIDDEN)) {
      picture.animate(
        { transform: ["scaleX(.15)", "none"] },
        { duration: 150, easing: "ease-out" },
      );
    }
    this.name = name;
    this.#size = size;
    this.#leftOnly = leftOnly;
  }

  /**
   * Keeps the element to the strip that shows, since a screen reader's tap aims at its middle.
   * @param {number} strip How far down the next card lies, if it does.
   */
  cover(strip) {
    this.element.style.height = strip > 0 ? `${Math.round(strip)}px` : "";
  }

  /**
   * The element is at its new spot at once; a flight only changes where it is seen meanwhile.
   * @param {Spot} spot
   * @param {Spot} origin The corner of its pile's element.
   * @param {number} layer
   * @param {{animate: boolean, arriving: boolean, delay: number, from?: Spot, stop?: Stop}} how
   */
  place(spot, origin, layer, { animate, arriving, delay, from = this.seenAt, stop }) {
    if (arriving) {
      this.release();
      this.element.classList.remove("sunk");
    }
    const resting = transform(spot, origin);
    const same = origin === this.#origin && resting === transform(this.spot, origin);
    if (same && layer === this.#layer && !this.#dropped) return;
    const aloft = arriving || this.#dropped || Number(this.element.style.zIndex) > ALOFT;
    const wait = stop?.until ?? (this.isFlying || this.#dropped ? 0 : delay);
    const layerBefore = stop ? STOPPED + stop.layer : this.#layer;
    const onItsWay = animate && this.#launched && resting === transform(this.spot, origin);
    this.#launched = false;
    this.spot = spot;
    this.#origin = origin;
    this.#layer = layer;
    this.#dropped = false;
    if (this.held) return;
    if (onItsWay && this.#flight?.effect instanceof KeyframeEffect) {
      // The flight goes on, measured from its new pile. A new one would start with a jerk.
      this.#flight.effect.setKeyframes({ transform: [transform(this.#from, origin), resting] });
      return this.#draw(spot, ALOFT + layer);
    }
    this.#land();
    this.#draw(spot, layer);
    // A pile that tightens nudges every card, which is not worth a flight each.
    if (!animate || (!aloft && Math.hypot(from.x - spot.x, from.y - spot.y) < NUDGE)) return;
    this.#from = stop?.spot ?? from;
    this.#flight = this.element.animate(
      { transform: [transform(this.#from, origin), resting] },
      // Starting a frame in means that the first frame drawn already shows it on its way.
      { duration: FLIGHT_MS, delay: wait || -16, fill: "backwards", easing: EASING },
    );
    this.#flight.onfinish = () => {
      this.#land();
      this.#draw(spot, this.#layer);
    };
    if (stop) {
      // The later animation is the one seen, so this one plays while the flight waits.
      this.#approach = this.element.animate(
        { transform: [transform(from, origin), transform(stop.spot, origin)] },
        { duration: FLIGHT_MS, easing: EASING },
      );
      this.element.classList.add("leaving");
    }
    if (!aloft) return;
    this.#draw(spot, wait ? layerBefore : ALOFT + layer);
    if (wait) this.#takeOff = setTimeout(() => this.#draw(spot, ALOFT + layer), wait);
  }

  /** Takes off while it is still in its old pile's element. @param {Spot} spot @param {number} layer */
  launch(spot, layer) {
    this.place(spot, this.#origin, layer, { animate: true, arriving: true, delay: 0 });
    this.#launched = true;
  }

  /** Follows a hand until released. @param {Spot} spot */
  hold(spot) {
    this.#land();
    this.held = spot;
    this.element.classList.add("held");
    this.#draw(spot, 2 * ALOFT + this.index);
  }

  /** Lets the next `place` take it from where the hand left it. */
  release() {
    if (!this.held) return;
    this.spot = this.held;
    this.held = null;
    this.#dropped = true;
    this.element.classList.remove("held");
  }

  shake() {
    if (wantsMotion())
      this.element.animate({ translate: ["0", "-4px", "4px", "-3px", "2px", "0"] }, 260);
  }

  #land() {
    clearTimeout(this.#takeOff);
    if (this.#flight) this.#flight.onfinish = null;
    this.#flight?.cancel();
    this.#flight = null;
    if (!this.#approach) return;
    this.#approach.cancel();
    this.#approach = null;
    this.element.classList.remove("leaving");
  }

  /** @param {Spot} spot @param {number} layer */
  #draw(spot, layer) {
    this.element.style.transform = transform(spot, this.#origin);
    this.element.style.zIndex = String(layer);
  }
}
