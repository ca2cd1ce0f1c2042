// The types of what the sockets carry, as docs/api.md describes it. No page loads
// this file: it is for the type checker.

/** @import {WrittenStep} from "./line.js" */
/** @import {View} from "./notation.js" */

/**
 * @typedef {object} GameFields
 * @property {number} seq
 * @property {"waiting" | "playing" | "stuck" | "won" | "ended"} status
 * @property {View | null} view
 * @property {number} score
 * @property {number} score_ms
 * @property {number} score_moves
 * @property {number} undoable
 * @property {boolean} clean
 * @property {boolean} hinted
 * @property {boolean} held
 * @property {number} elapsed_ms
 * @property {number} paused_ms
 * @property {number | null} starts_in_ms
 * @property {number | null} closes_in_ms
 */

/**
 * @typedef {object} WayBack Sent if the socket's address has `?steps=true`.
 * @property {WrittenStep[]} [steps]
 * @property {string[] | null} [seen_stock]
 */

/** @typedef {{type: "state"} & GameFields & WayBack} State */

/**
 * @typedef {{type: "ack", seq: number, status: "playing" | "stuck", view?: View}
 *   | ({type: "ack"} & GameFields)} Ack The move that ends a game is answered with every field.
 */

/**
 * @typedef {{type: "reject", seq: number | null, detail: string} & (
 *   | {reason: "illegal" | "stale" | "not_playing" | "malformed"}
 *   | {reason: "too_fast", retry_ms: number}
 * )} Reject
 */

/**
 * @typedef {object} Racer
 * @property {number} seat
 * @property {string} name
 * @property {"player" | "bot" | "computer" | "recording"} kind
 * @property {boolean} guest
 * @property {number | null} [place] In a round, among the whole field.
 * @property {"waiting" | "playing" | "won" | "ended"} status
 * @property {boolean} ready
 * @property {boolean} offline
 * @property {"absent" | "no_move" | "decided" | "stopped" | null} cut_off
 * @property {number} score
 * @property {number} seconds
 * @property {number} moves
 * @property {number[]} heights
 * @property {number} undos
 * @property {number} rows
 * @property {number} backing
 * @property {boolean} stuck
 * @property {boolean} learning
 * @property {number | null} level
 * @property {number | null} rank
 * @property {number | null} rating_before
 * @property {number | null} rating_after
 */

/**
 * @typedef {object} Race
 * @property {"race"} type
 * @property {number | null} you
 * @property {string} id
 * @property {"waiting" | "countdown" | "playing" | "finished" | "aborted"} status
 * @property {"room" | "quick" | "recording" | "computer" | "round"} kind
 * @property {string} variant
 * @property {number} seats
 * @property {number} field
 * @property {boolean} last_minute
 * @property {number} minutes
 * @property {boolean} undo
 * @property {boolean} rated
 * @property {boolean} dealt
 * @property {number | null} starts_in_ms
 * @property {number | null} first_move_in_ms
 * @property {number | null} closes_in_ms
 * @property {number} paused_ms
 * @property {"held" | "no_move" | "outage" | null} unrated_for
 * @property {"expired" | "left" | "no_move" | "declined" | null} aborted
 * @property {string | null} rematch
 * @property {Racer[]} players
 */

/**
 * @typedef {{type: "rival"} & Pick<Racer, "seat" | "name" | "score" | "moves" | "heights" | "status">} Rival
 */

/**
 * @typedef {object} Hint As in games/coach/answers.py.
 * @property {boolean} searching
 * @property {"won" | "lost" | "unknown"} result
 * @property {number} seq
 * @property {string | null} move
 * @property {string | null} unproved_move
 * @property {string | null} reason
 * @property {boolean} rests_on_hidden
 * @property {number | null} undos
 * @property {boolean} exact
 * @property {boolean} lost_from_start
 */

/**
 * @typedef {State
 *   | Ack
 *   | Reject
 *   | {type: "pong"}
 *   | ({type: "hint"} & (Hint | {seq: number, detail: string}))
 *   | {type: "refused", detail: string}
 *   | Race
 *   | Rival
 *   | {type: "standings", field: number, won: number, players: Racer[]}
 *   | {type: "result", players: Racer[]}
 *   | {type: "queue", waiting: number}
 *   | {type: "rows", rows: number}
 *   | {type: "reaction", seat: number, name?: string, reaction: string}
 *   | {type: "table", seat: number, view: View}
 *   | {type: "match", ms: number, accepted: boolean}
 *   | {type: "unmatched"}
 *   | {type: "offer", recording: boolean}
 *   | {type: "paired", id: string, game: string, table: string}
 *   | {type: "dismissed", detail: string}
 *   | {type: "challenges", version: number, look: boolean}
 *   | {type: "board", version: number, html: string}
 * } ServerMessage
 */

/**
 * @typedef {{type: "move", seq: number, move: string}
 *   | {type: "ready", ready: boolean}
 *   | {type: "hint", seq: number}
 *   | {type: "sync" | "resign" | "ping" | "accept"}
 *   | {type: "react", reaction: string}
 * } ClientMessage
 */

/**
 * What a `Socket` tells its listener. `close` has a `detail` to show when the cause is known.
 * @typedef {ServerMessage | {type: "open"} | {type: "close", detail?: string}} SocketEvent
 */

export {};
