// Follows a race without a seat in it.

import { _ } from "../web/language.js";
import { Socket } from "../play/socket.js";
import { RaceClock } from "./clock.js";
import { colourOf } from "./rows.js";
import { RunningOrder } from "./standings.js";

/** @import {Race, SocketEvent} from "../play/messages.js" */
/** @import {News} from "./standings.js" */

export class Spectator {
  /** @type {Race | null} */ race = null;
  clock = new RaceClock();
  /** Why nothing is being heard, while that is so. */ trouble = "";
  /** That of a racer whose game is over. @type {number | null} */ ownSeat = null;
  /** Told of what only a room's screen shows. @type {(message: SocketEvent) => void} */
  onOther = () => {};
  #socket;

  /**
   * @param {string} id The race's.
   * @param {number} cards The score that wins.
   * @param {(news: News[]) => void} onChange
   */
  constructor(id, cards, onChange) {
    this.id = id;
    this.standings = new RunningOrder(cards);
    this.#socket = new Socket(`/ws/v1/races/${id}`, (message) => {
      const news = this.#hear(message);
      if (news) onChange(news);
    });
    this.#socket.start();
  }

  /** As at the racers' own tables. @param {number} seat */
  colourOf(seat) {
    const index = this.race?.players.findIndex((each) => each.seat === seat) ?? 0;
    return colourOf(this.race?.kind === "round" ? seat : index + 1);
  }

  stop() {
    this.#socket.stop();
  }

  /** @param {SocketEvent} message @returns {News[] | null} Null if nothing has changed. */
  #hear(message) {
    const { standings, ownSeat } = this;
    switch (message.type) {
      case "close":
        this.trouble = message.detail ?? _("Offline. Trying again.");
        return [];
      case "rival":
        return standings.update(message);
      case "standings":
        return standings.place(message.players, ownSeat);
      case "race":
        this.race = message;
        this.trouble = "";
        this.clock.set(message, performance.now());
        return standings[message.kind === "round" ? "place" : "seat"](message.players, ownSeat);
      default:
        this.onOther(message);
        return null;
    }
  }
}
