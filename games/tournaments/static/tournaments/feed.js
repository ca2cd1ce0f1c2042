// Follows a tournament. A player whose page does this is present, and so is dealt in.

import { _ } from "../web/language.js";
import { Socket } from "../play/socket.js";

/** @import {SocketEvent} from "../play/messages.js" */

/**
 * @typedef {object} Entrant
 * @property {string} id
 * @property {string} name
 * @property {boolean} guest
 * @property {boolean} bot
 * @property {number | null} level
 * @property {number} rank
 * @property {number} points
 * @property {number | null} gained
 * @property {boolean} out
 * @property {boolean} left
 * @property {boolean} away
 */

/**
 * @typedef {object} Tournament As docs/api-races.md describes it.
 * @property {"tournament"} type
 * @property {true} [gone] It has been deleted, and the other fields are missing.
 * @property {"waiting" | "playing" | "finished"} status
 * @property {"lobby" | "round" | "break" | "finished"} phase
 * @property {"points" | "knockout"} format
 * @property {number} round
 * @property {number} rounds
 * @property {number | null} starts_in_ms
 * @property {boolean} paused
 * @property {"players" | "deal" | null} needs
 * @property {string | null} race
 * @property {string | null} round_winner
 * @property {number} count
 * @property {number} away
 * @property {boolean} host
 * @property {boolean} removed
 * @property {Entrant | null} you
 * @property {Entrant[]} around
 * @property {Entrant[]} players
 */

/** @typedef {{type: "round", round: number, game: string, table: string}} Dealt */

export class Feed {
  /** @type {Tournament | null} */ tournament = null;
  /** Why nothing is being heard, while that is so. */ trouble = "";
  #heardAt = 0;

  /** @param {string} id @param {() => void} onChange @param {(dealt: Dealt) => void} [onDealt] */
  constructor(id, onChange, onDealt) {
    /** @param {SocketEvent | Tournament | Dealt} message */
    const hear = (message) => {
      if (message.type === "round") return onDealt?.(message);
      if (message.type === "close") this.trouble = message.detail ?? _("Offline. Trying again.");
      else if (message.type !== "tournament") return;
      else if (message.gone) return dispatchEvent(new Event("stale"));
      else [this.tournament, this.trouble, this.#heardAt] = [message, "", performance.now()];
      onChange();
    };
    new Socket(`/ws/v1/tournaments/${id}`, hear).start();
  }

  /** Whole seconds to the next round, if its time is known. It is not, while the server is away. */
  get startsIn() {
    const ms = this.tournament?.starts_in_ms ?? null;
    if (ms === null || this.trouble) return null;
    return Math.max(0, Math.ceil((ms - performance.now() + this.#heardAt) / 1000));
  }
}
