// The queue's page. Its socket is the place in the queue, so leaving the page leaves the queue.
// So does hiding it, since a rival would be paired with somebody who is not there.

import { part, write } from "../play/elements.js";
import { Socket } from "../play/socket.js";

/** @import {SocketEvent} from "../play/messages.js" */

/** @param {SocketEvent} message */
function hear(message) {
  switch (message.type) {
    case "queue":
      return write(
        "queue-length",
        message.waiting === 1
          ? "You are the only one waiting."
          : `${message.waiting} players are waiting.`,
      );
    case "close":
      return write("queue-length", message.detail ?? "Offline. Trying again.");
    case "offer":
      part("offer").hidden = false;
      part("offer-recording").hidden = !message.recording;
      return;
    case "paired":
      leave();
      write("queue-length", "Found a rival.");
      return dispatchEvent(new CustomEvent("stale", { detail: message.table }));
    case "dismissed":
      leave();
      part("queue").classList.add("dismissed");
      return write("queue-length", message.detail);
  }
}

const socket = new Socket(part("queue").dataset.socket ?? "", hear);

function followVisibility() {
  if (!document.hidden) return socket.start();
  socket.stop();
  write("queue-length", "You are out of the queue while this page is hidden.");
}

function leave() {
  socket.stop();
  document.removeEventListener("visibilitychange", followVisibility);
}

followVisibility();
document.addEventListener("visibilitychange", followVisibility);
// A browser may keep the page, socket and all, for its Back button.
addEventListener("pagehide", leave);
addEventListener("pageshow", ({ persisted }) => persisted && dispatchEvent(new Event("stale")));
