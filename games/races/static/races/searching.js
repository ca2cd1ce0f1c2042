// The search for a rival. A page's socket is the place in the queue, and a cookie carries the search
// from one page to the next. A hidden page is out of the queue, since nobody would answer for it.

import { _ } from "../web/language.js";
import { Socket } from "../play/socket.js";

/** @import {SocketEvent} from "../play/messages.js" */

const KEPT_SECONDS = 120; // After the last page that searched.

/** @param {string} variant @param {number} seconds */
const keep = (variant, seconds) =>
  (document.cookie = `searching=${variant}; max-age=${seconds}; path=/; samesite=lax`);

/** @param {string} variant */
export const isSearching = (variant) =>
  document.cookie.split("; ").includes(`searching=${variant}`);

/**
 * Searches until a match is made, when it goes to the table, or until `stop`.
 * @param {string} variant
 * @param {boolean} asks Whether a match must be accepted first.
 * @param {(event: SocketEvent) => void} hear It is also told of a hidden page, by a `close`.
 */
export function search(variant, asks, hear) {
  const ended = new AbortController();
  const { signal } = ended;
  const socket = new Socket(`/ws/v1/queue/${variant}?ask=${asks}`, (message) => {
    if (["queue", "pong"].includes(message.type)) keep(variant, KEPT_SECONDS);
    if (["paired", "dismissed"].includes(message.type)) stop();
    hear(message);
    if (message.type === "paired")
      dispatchEvent(new CustomEvent("stale", { detail: message.table }));
  });

  function stop() {
    socket.stop();
    ended.abort();
    keep("", 0);
  }

  function followVisibility() {
    if (!document.hidden) return socket.start();
    socket.stop();
    hear({ type: "close", detail: _("You are out of the queue while this page is hidden.") });
  }

  keep(variant, KEPT_SECONDS);
  followVisibility();
  document.addEventListener("visibilitychange", followVisibility, { signal });
  // A browser may keep the page, socket and all, for its Back button.
  addEventListener("pagehide", () => socket.stop());
  addEventListener("pageshow", ({ persisted }) => persisted && dispatchEvent(new Event("stale")));
  return { stop, accept: () => socket.send({ type: "accept" }) };
}
