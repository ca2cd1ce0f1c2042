// The server's clock, carried on between its messages: time played, time left and the countdown.

import { written } from "../web/duration.js";
import { part, write } from "./elements.js";

/** @import {Table} from "./table.js" */

const HOUR = 3_600_000;

/** @param {Table} table */
export function keepTime(table) {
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
