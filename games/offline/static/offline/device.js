// What this device holds for the page's player: tables in play, and deals that were fetched ahead.
// A later release will read what this one wrote, so fields may be added but not changed.

import { part } from "../play/elements.js";
import { recall, remember } from "../play/storage.js";

/** @import {State} from "../play/messages.js" */
/** @import {View} from "../play/notation.js" */

/**
 * @typedef {object} KeptTable A game that the server judges, as it last confirmed it.
 * @property {string} id
 * @property {string} path
 * @property {string} name
 * @property {string} mode
 * @property {State} state
 * @property {number} heardAt When the times in `state` were true.
 */

/**
 * @typedef {object} HeldDeal A deal with all its cards, and the game on it so far.
 * @property {string} id The game's.
 * @property {string} deal
 * @property {string} name
 * @property {string} difficulty
 * @property {View} position
 * @property {[move: string, atMs: number][]} log
 * @property {number} sent How many of the moves the server has.
 * @property {number} [startedAt]
 * @property {number} [endedMs]
 * @property {boolean} [won]
 * @property {boolean} [isChecked] It is over, and the site has all of it.
 * @property {string} [refusal] Why the site would not take it.
 */

const setup = part("offline-setup").dataset;
export const player = setup.player ?? "";
export const csrfToken = setup.token ?? "";
/** The page is the service worker's copy, since the site did not answer. */
export const isKeptPage = "kept" in setup;

function keys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith("offline:"));
  } catch {
    return [];
  }
}

/** One entry each, so that tabs at different games never write over each other. @template {{id: string}} T */
class Store {
  #prefix;

  /** @param {string} kind */
  constructor(kind) {
    this.#prefix = `offline:${player}:${kind}:`;
  }

  /** @param {string} id @returns {T | undefined} */
  get(id) {
    const entry = recall(this.#prefix + id, /** @type {T} */ ({}));
    return entry.id ? entry : undefined;
  }

  all() {
    const own = keys().filter((key) => key.startsWith(this.#prefix));
    return own.sort().flatMap((key) => this.get(key.slice(this.#prefix.length)) ?? []);
  }

  /** @param {T} entry */
  put(entry) {
    remember(this.#prefix + entry.id, entry);
  }

  /** @param {string} id */
  remove(id) {
    remember(this.#prefix + id, []);
  }
}

/** @type {Store<KeptTable>} */
export const tables = new Store("table");
/** @type {Store<HeldDeal>} */
export const deals = new Store("deal");

/** @param {HeldDeal} deal */
export const isOver = (deal) => deal.endedMs !== undefined;

/** @param {HeldDeal} deal */
export const isUntouched = (deal) => !deal.log.length && !isOver(deal);

/** @param {HeldDeal} deal */
export const isUnsent = (deal) =>
  !deal.refusal && (isOver(deal) ? !deal.isChecked : deal.sent < deal.log.length);

/** @param {HeldDeal} deal */
export const pathOf = (deal) => `/offline/play/${deal.position.variant}`;

/** @param {HeldDeal} deal */
export const linkTo = (deal) => `${pathOf(deal)}?game=${deal.id}`;

/** Moves that the site does not have yet stay, unseen, until their player signs in or is deleted. */
export async function forgetOtherPlayers() {
  for (const key of keys().filter((each) => !each.startsWith(`offline:${player}:`))) {
    const entry = recall(key, /** @type {HeldDeal} */ ({}));
    if (!entry.log || !isUnsent(entry) || (await isDeleted(key.split(":")[1]))) remember(key, []);
  }
}

/** @param {string} id */
async function isDeleted(id) {
  const answer = await fetch(`/offline/players/${id}`).then(
    (response) => response.json().catch(() => null),
    () => null,
  );
  return answer?.deleted === true;
}

let hasAsked = false;

/** Or the browser may clear it to make room. Firefox asks the player, so call it only with cause. */
export function askToKeepStorage() {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}
