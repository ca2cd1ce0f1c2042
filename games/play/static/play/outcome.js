// The result dialog, which holds the mode's own words and buttons.

import { dialog, part } from "./elements.js";

const [FIRST_RETRY_MS, LONGEST_RETRY_MS] = [1000, 5000];
let latest = 0;

/**
 * Fetches the result afresh, if it has an address, and shows it. If that fails it tries again, for
 * as long as the dialog stays open.
 * @param {string} url @param {number} waited Since the last try, if this is another.
 */
export async function showOutcome(url, waited = 0) {
  const request = ++latest;
  const html =
    url &&
    (await fetch(url, { cache: "no-store" })
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null));
  if (request !== latest || (waited && !dialog("outcome").open)) return;
  const wait = Math.min(waited + FIRST_RETRY_MS, LONGEST_RETRY_MS);
  if (html === null) setTimeout(() => request === latest && showOutcome(url, wait), wait);
  const body = part("outcome-body");
  const hadFocus = body.contains(document.activeElement);
  if (html) body.innerHTML = html;
  part("outcome-failed").hidden = html !== null;
  for (const other of document.querySelectorAll("dialog"))
    if (other.id !== "outcome") other.close();
  if (!dialog("outcome").open) dialog("outcome").showModal();
  else if (hadFocus) body.focus();
}
