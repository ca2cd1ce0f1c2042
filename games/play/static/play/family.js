// What a family of games gives to the table, which knows no more of it than this. A page has one
// family, whose folder's family.js it loads before any other script: see board_head.html.

/** @import {Board} from "./board.js" */
/** @import {Option} from "./choices.js" */
/** @import {Hand} from "./hand.js" */
/** @import {Cursor} from "./keyboard.js" */
/** @import {Effects, Line, Step} from "./line.js" */
/** @typedef {{id: string, name: string, family: string} & Record<string, any>} Rules A row of its family's. */
/** @typedef {{x: number, y: number, scale: number}} Spot The top left corner of a card. */
/** @typedef {Spot & {room: number, layer?: number}} Place A pile's first card, the height that it
 * may fill, and how far above other piles it lies. */
/** @typedef {{pile: string, count: number}} Grip So many cards from the top of a pile. */

/**
 * @typedef {object} Layout In pixels.
 * @property {number} width The board's.
 * @property {number} height
 * @property {number} card A card's width.
 * @property {number} index The height of its rank, in hundredths of that.
 * @property {Record<string, Place>} piles
 */

/**
 * @typedef {object} Look How a pile is marked.
 * @property {string} label Its name to a screen reader.
 * @property {number} shown How many of its cards can be seen.
 * @property {(index: number) => Record<string, boolean>} classes Of each card.
 * @property {string} [left] On the stock.
 * @property {string} [note] Written on the felt beside it.
 * @property {boolean} [keepsSlot] Its slot is a button even under cards.
 */

/**
 * @template R, V Its own rows and views.
 * @typedef {object} Family Those that are optional are for cards that move by themselves.
 *
 * The predictor, which must agree with the engine:
 * @property {(rules: R, view: V, move: string) => string | null} refusal Null if it is legal.
 * @property {(rules: R, view: V) => Iterable<string>} legalMoves
 * @property {(rules: R, view: V, move: string) => {view: V} & Effects} make Unknown cards stay `??`.
 * @property {(rules: R, view: V, step: Step) => V} takeBack
 * @property {(view: V) => boolean} isWon
 * @property {(rules: R, view: V) => boolean} isStuck False while a card is still to be turned up.
 * @property {(rules: R, view: V) => number} scoreOf
 * @property {(rules: R) => number} fullScore
 * @property {(view: V) => number[]} heights What a rival sees.
 * @property {(rules: R, line: Line<V>) => {view: V, seen_stock: string[] | null}} conceal As the server sends it.
 * @property {(view: V, known: V) => V} withKnownCards Hidden cards that another view can name.
 * @property {(rules: R, line: Line<V>, answer: V) => Line<V>} withAnswer The server's view of its last move.
 * @property {(rules: R, view: V, move: string, shown: string[]) => V} afterShowing For a replay.
 * @property {(rules: R, view: V, move: string) => Option} optionOf
 * @property {(rules: R, line: Line<V>) => string[]} [safeMoves]
 * @property {(rules: R, view: V) => string[] | null} [finishingMoves]
 * @property {(rules: R, before: V, now: V) => string[]} [departures] Piles to which a whole run left.
 * @property {(before: V, now: V) => string} [describeAutomatic]
 *
 * The board:
 * @property {(rules: R) => string[]} pilesOf In reading order.
 * @property {(rules: R, view: V, pile: string) => string[]} cardsOf The playable one last.
 * @property {(pile: string) => boolean} isDealt Whether cards are dealt out to it.
 * @property {(rules: R, pile: string) => boolean} isGoal Whether cards end on it.
 * @property {(rules: R, width: number, height: number, leftHanded: boolean) => Layout} layOut
 * @property {(rules: R, layout: any, pile: string, cards: string[], opened?: boolean) =>
 *   {spots: Spot[], tight: boolean}} fan A tight pile's ranks do not show until it is opened out.
 * @property {(rules: R, pile: string, view: V | null) => string | null} signOf On its slot, if it has one.
 * @property {(rules: R, view: V, pile: string) => Look} lookOf
 * @property {(rules: R, choice: string) => "two" | "four" | "paired"} colours
 * @property {(rules: R, view: V, move: string) => Grip & {to: string} | null} route Null for `deal`.
 *
 * The hand:
 * @property {(rules: R, view: V, grip: Grip) => boolean} deals Whether a tap there does.
 * @property {(rules: R) => boolean} isLeafed Whether two quick taps on the stock are meant.
 * @property {(rules: R, view: V, grip: Grip) => string | null} liftRefusal
 * @property {(rules: R, view: V, grip: Grip) => {move: string, to: string, name: string}[]} movesOf With their piles, and those in words.
 * @property {(rules: R, view: V, grip: Grip, pile: string) => string | null} moveTo Legal or not. Null puts it back.
 * @property {(rules: R, view: V, grip: Grip, isCareful: boolean) => boolean} hasChoice If so a tap picks it up.
 * @property {(rules: R, view: V, grip: Grip, tried: string[]) => string | undefined} bestMove
 * @property {(rules: R, view: V, grip: Grip) => string | null} whyNoMove
 * @property {(view: V, chosen: string, meant: string) => (move: string) => string} [rename] A
 *   lesson's moves, if the one that was chosen is as good as the one that was meant.
 * @property {(board: Board, cursor: Grip) => Grip} restOf Where the keys' cursor can be.
 * @property {(board: Board, hand: Hand, cursor: Cursor) => Record<string, () => string | void>} keys
 *   What one returns is read out.
 *
 * Words and sounds. A move is told from the view before it.
 * @property {(rules: R) => boolean} showsScore Whether its foundations do.
 * @property {(rules: R, score: number) => string} outOf
 * @property {(rules: R, view: V, grip: Grip) => string} gripName
 * @property {(view: V, move: string, nameOf?: (card: string) => string) => string} caption A noun phrase.
 * @property {(view: V, move: string) => string} advice It begins with a verb.
 * @property {(view: V, move: string) => string} instruction A sentence, for a lesson.
 * @property {(rules: R, move: string) => string} directions For one who cannot see the cards lit.
 * @property {(rules: R, before: V, now: V, move: string) => string} describeMove
 * @property {(rules: R, before: V, now: V) => string} describeNews What the server's word changed.
 * @property {(before: V, now: V, move: string) => "move" | "deal" | "up"} soundOf
 */

/** @type {Family<any, any>} */
export let family;

/** @param {Family<any, any>} chosen */
export function useFamily(chosen) {
  family = chosen;
}
