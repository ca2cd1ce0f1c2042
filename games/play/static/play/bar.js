// What the page shows around the cards: the figures, the buttons that apply, and the connection.

import { dialog, part, write } from "./elements.js";

/** @import {Game} from "./state.js" */
/** @import {Table} from "./table.js" */

// A blink in the connection is not worth a mention.
const GRACE_MS = 400;

/** @param {Table} table @param {Game} game */
export function keepBar(table, game) {
  const page = part("table");

  table.on("change", () => {
    const { status } = game;
    if (page.dataset.status !== status) {
      page.dataset.status = status;
      if (status === "stuck") table.announce(part("stuck-words").textContent ?? "");
    }
    page.dataset.seq = String(game.confirmedSeq);
    page.dataset.unanswered = String(game.outbox.moves.length);
    write("score", String(game.score));
    write("moves", String(game.seq));
    // Not `disabled`, which would drop the keyboard's focus.
    for (const id of ["undo", "redo"])
      part(id).setAttribute("aria-disabled", String(game.refusal(id) !== null));
    if (status === "stuck") part("back-to-choice").hidden = game.refusal("undo") !== null;
  });

  let timer = 0;
  /** Why the socket closed, if it knows. @type {string | undefined} */
  let cause;
  table.on("close", ({ detail }) => {
    if (detail && detail !== cause) table.announce(detail);
    cause = detail;
    write("offline", cause ?? "Offline. Your moves are kept.");
    timer ||= setTimeout(() => {
      part("offline").hidden = false;
      if (!cause) table.announce("Offline. Your moves are kept, and will be sent.");
    }, GRACE_MS);
  });
  // A form that is sent with no network would replace the table with the browser's error page.
  document.addEventListener("submit", (event) => {
    const excuse = event.target instanceof HTMLElement && event.target.dataset.offline;
    if (!excuse) return;
    dialog("menu").close();
    if (part("offline").hidden) return;
    event.preventDefault();
    table.notify(excuse);
  });
  table.on("state", () => {
    clearTimeout(timer);
    timer = 0;
    if (!part("offline").hidden) table.announce("Back online.");
    part("offline").hidden = true;
  });
}
