// A racer who is reviewing their game still hears of an offer of a rematch.

import { part } from "../play/elements.js";
import { Socket } from "../play/socket.js";

const offer = part("rematch");
new Socket(offer.dataset.socket ?? "", (message) => {
  if (message.type === "race") offer.hidden = !message.rematch;
}).start();
