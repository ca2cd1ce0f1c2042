// A racer who is looking at the result still hears of an offer of a rematch.

import { part } from "../play/elements.js";
import { Socket } from "../play/socket.js";

const { socket = "", rematch } = part("result").dataset;
new Socket(socket, (message) => {
  if (message.type === "race" && (message.rematch ?? "") !== rematch)
    dispatchEvent(new Event("stale"));
}).start();
