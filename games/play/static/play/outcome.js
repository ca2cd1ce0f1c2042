// The result dialog, which holds the mode's own words and buttons.

import { dialog, part } from "./elements.js";

let latest = 0;

/** Fetches the result afresh, if it has an address, and shows it. @param {string} url */
export async function showOutcome(url) {
  const request = ++latest;
  const html =
    url &&
    (await fetch(url, { cache: "no-store" })
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null));
  if (request !== latest) return;
  const body = part("outcome-body");
  const hadFocus = body.contains(document.activeElement);
  if (html) body.innerHTML = html;
  part("outcome-failed").hidden = html !== null;
  for (const other of document.querySelectorAll("dialog"))
    if (other.id !== "outcome") other.close();
  if (!dialog("outcome").open) dialog("outcome").showModal();
  else if (hadFocus) body.focus();
}
