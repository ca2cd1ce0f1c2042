// Asks the coach again and again, until it has finished searching.

const FIRST_WAIT_MS = 150;
const LONGEST_WAIT_MS = 1000;
const PATIENCE_MS = 120_000;

/** Its message is a sentence for the player. */
export class Refused extends Error {
  /** @param {string} message @param {number} [status] */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {string} url @param {string} csrf */
async function post(url, csrf) {
  const response = await fetch(url, { method: "POST", headers: { "X-CSRFToken": csrf } }).catch(
    () => null,
  );
  const body = await response?.json().catch(() => null);
  if (response?.ok && body) return body;
  throw new Refused(body?.detail ?? "The coach cannot be reached.", response?.status);
}

/**
 * Each answer in turn, the last being final. Throws Refused.
 * @param {HTMLElement} panel It has `data-url` and `data-csrf`.
 * @param {() => boolean} isWanted Once it is not, no more is asked or given.
 * @param {string} query
 */
export async function* answers({ dataset: { url = "", csrf = "" } }, isWanted, query = "") {
  const until = performance.now() + PATIENCE_MS;
  for (let wait = FIRST_WAIT_MS; isWanted(); wait = Math.min(wait * 1.3, LONGEST_WAIT_MS)) {
    if (performance.now() > until)
      throw new Refused("The coach is taking too long. Try again later.");
    const answer = await post(url + query, csrf);
    if (isWanted()) yield answer;
    // A review that was stored before moves were judged has stopped searching, and has more to come.
    if (!answer.searching && answer.turning_points !== null) return;
    await pause(wait);
  }
}
