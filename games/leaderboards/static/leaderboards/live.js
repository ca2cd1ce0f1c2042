/** Keeps an open board up to date. Its socket sends the rows, drawn for this viewer. */

import { Socket } from "../play/socket.js";

const standings = /** @type {HTMLElement} */ (document.getElementById("standings"));
const badge = /** @type {HTMLElement} */ (document.getElementById("live"));

/** @param {{version: number, html: string}} board */
function show({ version, html }) {
  const focused = standings.querySelector("a:focus")?.getAttribute("href");
  standings.innerHTML = html;
  standings.dataset.version = String(version);
  const links = [...standings.querySelectorAll("a")];
  links.find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
}

const socket = new Socket(standings.dataset.socket ?? "", (event) => {
  if (event.type === "board") show(event);
  else if (event.type !== "pong") badge.hidden = event.type !== "open";
});

/** A tab that nobody is looking at costs the server nothing. */
function followWhileVisible() {
  if (!document.hidden) return socket.start();
  socket.stop();
  badge.hidden = true;
}

document.addEventListener("visibilitychange", followWhileVisible);
followWhileVisible();
