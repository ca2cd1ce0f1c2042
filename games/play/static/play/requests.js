// Asking the server outside the socket.

const PATIENCE_MS = 10_000;

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * The status is 0 if no answer came, or a good one was not JSON.
 * @param {HTMLElement} owner It has `data-url` and `data-csrf`.
 * @param {string} rest What follows that URL. @param {Record<string, string>} fields
 */
export async function post({ dataset: { url = "", csrf = "" } }, rest, fields = {}) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const response = await fetch(url + rest, {
    method: "POST",
    headers: { "X-CSRFToken": csrf },
    body: new URLSearchParams(fields),
    signal: giveUp.signal,
  }).catch(() => null);
  const body = await response?.json().catch(() => null);
  return { status: !response || (response.ok && !body) ? 0 : response.status, body };
}
