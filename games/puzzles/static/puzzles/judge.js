// Asks the server, which alone knows the answer. Each request is safe to send again.

import { part } from "../play/elements.js";

/**
 * @typedef {object} Standing
 * @property {string} rating The player's own.
 * @property {{solved: boolean, change: number | null, trap: string} | null} result
 *   Of their first attempt, once it has ended.
 */
/** @typedef {Standing & {line: string[][]}} Solution Each turn is a move, then automatic ones. */
/**
 * @typedef {Solution & {
 *   status: "playing" | "solved" | "failed",
 *   automatic: string[],
 *   buried: {card: string, pile: string} | null,
 * }} Judgement
 */

const RETRY_MS = 1500;
const PATIENCE_MS = 10_000;

/** Its message is a sentence for the player. */
export class Refused extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Keeps trying while the server is away. Throws Refused. @param {string} route */
async function post(route, fields = {}) {
  const { url, csrf = "" } = part("table").dataset;
  for (;;) {
    const giveUp = new AbortController();
    const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
    const response = await fetch(`${url}/${route}`, {
      method: "POST",
      headers: { "X-CSRFToken": csrf },
      body: new URLSearchParams(fields),
      signal: giveUp.signal,
    }).catch(() => null);
    const body = await response?.json().catch(() => null);
    clearTimeout(timer);
    const status = response?.status ?? 0;
    const isRefused = status >= 400 && status < 500;
    part("offline").hidden = isRefused || Boolean(response?.ok && body);
    if (isRefused) throw new Refused(body?.detail ?? "Reload the page to go on.", status);
    if (response?.ok && body) return body;
    await pause(RETRY_MS);
  }
}

/** @param {string[]} moves All of the player's own so far. @returns {Promise<Judgement>} */
export const judge = (moves) => post("moves", { moves: moves.join(" ") });

/** An attempt that is still open ends as a miss. @returns {Promise<Solution>} */
export const askForAnswer = () => post("answer");
