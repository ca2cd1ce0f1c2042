// The queue's page. Its socket is the place in the queue, so leaving the page leaves the queue.

import { part, write } from "../play/elements.js";
import { Socket } from "../play/socket.js";

/** @import {Message} from "../play/state.js" */

/** @param {Message} message */
function hear(message) {
  switch (message.type) {
    case "queue":
      return write("queue-length", message.waiting === 1 ? "You are the only one waiting." : `${message.waiting} players are waiting.`);
    case "close":
      return write("queue-length", "Offline. Trying again.");
    case "offer":
      part("offer").hidden = false;
      part("offer-recording").hidden = !message.recording;
      return;
    case "paired":
      socket.stop();
      write("queue-length", "Found a rival.");
      return location.replace(message.table);
    case "dismissed":
      socket.stop();
      part("queue").classList.add("dismissed");
      return write("queue-length", message.detail);
  }
}

const socket = new Socket(part("queue").dataset.socket ?? "", hear);
socket.start();
// A browser may keep the page, socket and all, for its Back button.
addEventListener("pagehide", () => socket.stop());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
