// What the page shows around the cards: the figures, the buttons that apply, and the connection.

import { written } from "../web/duration.js";
import { _ } from "../web/language.js";
import { dialog, part, write } from "./elements.js";

/** @import {Table} from "./table.js" */

// A blink in the connection is not worth a mention.
const GRACE_MS = 400;

/** @param {Table} table */
export function keepBar(table) {
  const page = part("table");
  keepTime(table);

  table.on("change", () => {
    const { status } = table;
    if (page.dataset.status !== status) {
      page.dataset.status = status;
      if (status === "stuck") table.announce(part("stuck-words").textContent ?? "");
    }
    page.dataset.seq = String(table.confirmedSeq);
    page.dataset.unanswered = String(table.outbox.moves.length);
    write("score", String(table.score));
    write("moves", String(table.seq));
    // Not `disabled`, which would drop the keyboard's focus.
    for (const id of ["undo", "redo"])
      part(id).setAttribute("aria-disabled", String(table.refusal(id) !== null));
    if (status === "stuck") part("back-to-choice").hidden = table.refusal("undo") !== null;
  });

  let timer = 0;
  /** Why the socket closed, if it knows. @type {string | undefined} */
  let cause;
  table.on("close", ({ detail }) => {
    if (detail && detail !== cause) table.announce(detail);
    cause = detail;
    write("offline", cause ?? _("Offline. Your moves are kept."));
    timer ||= setTimeout(() => {
      part("offline").hidden = false;
      if (!cause) table.announce(_("Offline. Your moves are kept, and will be sent."));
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
    if (!part("offline").hidden) table.announce(_("Back online."));
    part("offline").hidden = true;
  });
}

const HOUR = 3_600_000;

/** The server's clock, carried on between its messages. @param {Table} table */
function keepTime(table) {
  let heardAt = 0;
  let elapsed = 0;
  let paused = 0;
  /** @type {number | null} */ let startsIn = null;
  /** @type {number | null} */ let closesIn = null;
  let timer = 0;
  let askedAt = 0;

  function tick() {
    const now = performance.now();
    const since = Math.max(now - heardAt, paused);
    const played = elapsed + (table.inPlay ? since - paused : 0);
    const left = table.inPlay && closesIn !== null ? closesIn - since : Infinity;
    const wait = table.status === "waiting" && startsIn !== null ? startsIn - since : Infinity;
    table.seconds = Math.floor(played / 1000);
    write("clock", written(table.seconds));
    part("time-left").hidden = left >= HOUR;
    part("time-left").classList.toggle("urgent", left < 30_000);
    if (left < HOUR) write("left", written(Math.max(0, Math.ceil(left / 1000))));
    part("countdown").hidden = wait === Infinity;
    part("waiting").hidden = table.status !== "waiting" || wait !== Infinity;
    if (wait !== Infinity) write("countdown", String(Math.max(1, Math.ceil(wait / 1000))));

    // The server's own word may be lost on its way, so ask when its time has come.
    const due = Math.min(left, wait);
    if (due <= 0 && now - askedAt > 500) {
      askedAt = now;
      table.send({ type: "sync" });
    }
    clearTimeout(timer);
    const next = Math.min(1000 - (played % 1000), due > 0 && due < HOUR ? due % 1000 : 1000);
    if (table.inPlay || wait !== Infinity) timer = setTimeout(tick, next + 5);
  }

  for (const type of /** @type {const} */ (["state", "ack"])) {
    table.on(type, (message) => {
      if (!("elapsed_ms" in message)) return;
      heardAt = performance.now();
      elapsed = message.elapsed_ms;
      paused = message.paused_ms;
      startsIn = message.starts_in_ms;
      closesIn = message.closes_in_ms;
      tick();
    });
  }
}
