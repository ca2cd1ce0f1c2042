// The queue's page. Whoever is looking at it wants a race now, so a match does not ask them.

import { _ } from "../web/language.js";
import { onAction, part, write } from "../play/elements.js";
import { search } from "./searching.js";

/** @import {SocketEvent} from "../play/messages.js" */

const say = (/** @type {string} */ words) => write("queue-length", words);
let isMatched = false;

/** @param {SocketEvent} message */
function hear(message) {
  if (message.type !== "queue" && message.type !== "pong" && message.type !== "offer")
    isMatched = message.type === "match";
  switch (message.type) {
    case "queue":
      if (isMatched) return;
      return say(
        message.waiting === 1
          ? _("You are the only one waiting.")
          : _("%(count)s players are waiting.", { count: message.waiting }),
      );
    case "match":
      return say(_("Found a rival. Waiting for them to accept."));
    case "unmatched":
      return say(_("They did not accept. Still looking."));
    case "close":
      return say(message.detail ?? _("Offline. Trying again."));
    case "offer":
      return void (part("offer-recording").hidden = !message.recording);
    case "paired":
      return say(_("Found a rival."));
    case "dismissed":
      part("queue").classList.add("dismissed");
      return say(message.detail);
  }
}

onAction("stop-search", search(part("queue").dataset.variant ?? "", false, hear).stop);
