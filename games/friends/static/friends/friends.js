// What every page of a player has: the notice of a challenge, and Follow buttons that stay put.

import { _, pgettext } from "../web/language.js";
import { Socket } from "../play/socket.js";

/** @import {SocketEvent} from "../play/messages.js" */

const SETTLE_MS = 1000; // A page that is only passed through costs no socket.
const MARK = ["● ", pgettext("noun", "Challenge"), " · "].join("");

const box = /** @type {HTMLElement} */ (document.getElementById("friend-notice"));
const table = document.getElementById("table");
const isAtTable = document.body.classList.contains("at-table");
// A challenge's own page says which change it was drawn after.
const drawnAt = document.querySelector("[data-challenges]")?.getAttribute("data-challenges");
let latest = 0;

const isOver = () => ["won", "ended"].includes(table?.dataset.status ?? "");

/** At a table it waits in the menu, and then in the result. Only a dot shows meanwhile. */
function place() {
  const dialog = document.getElementById(isOver() ? "outcome" : "menu");
  if (isAtTable && dialog && box.parentElement !== dialog) dialog.append(box);
  box.hidden = isAtTable && !dialog;
  const button = dialog ? `[data-action="${dialog.id}"]` : 'a[href="/"]';
  const marked = isAtTable && box.firstElementChild && document.querySelector(`main ${button}`);
  for (const each of document.querySelectorAll(".has-challenge")) mark(each, false);
  if (marked) mark(marked, true);
}

/** @param {Element} button @param {boolean} isOn */
function mark(button, isOn) {
  button.classList.toggle("has-challenge", isOn);
  if (isOn) button.setAttribute("title", _("A challenge is waiting"));
  else button.removeAttribute("title");
}

function markTitle() {
  const isNews = document.hidden && box.firstElementChild;
  document.title = (isNews ? MARK : "") + document.title.replace(MARK, "");
}

/** @param {string} html */
function show(html) {
  box.innerHTML = html;
  const id = box.firstElementChild?.getAttribute("data-about");
  // The page may be about that already: the challenge itself, its table, or a list that has it.
  if (id && (location.pathname.endsWith(id) || document.getElementById(`challenge-${id}`)))
    box.replaceChildren();
  place();
  markTitle();
}

async function look() {
  const request = ++latest;
  const response = await fetch("/friends/notice").catch(() => null);
  const html = response?.ok ? await response.text().catch(() => null) : null;
  if (request === latest && html !== null) show(html);
}

/** @type {Socket | undefined} */ let socket;
function connect() {
  socket ??= new Socket("/ws/v1/friends", hear, { idle: true });
  socket.start();
}

/** @param {SocketEvent} message */
function hear(message) {
  if (message.type !== "challenges") return;
  if (drawnAt && message.version > Number(drawnAt)) dispatchEvent(new Event("stale"));
  else if (message.look) void look();
  else if (box.firstElementChild) show("");
}

// A browser may keep the page, socket and all, for its Back button.
addEventListener("pagehide", () => socket?.stop());
addEventListener("pageshow", () => socket?.start());

/** Sends a form without leaving the page. If that fails, the page goes to see why.
 * @param {HTMLFormElement} form */
async function send(form) {
  const request = fetch(form.action, {
    method: "POST",
    body: new FormData(form),
    redirect: "manual",
  });
  if ((await request.catch(() => null))?.type !== "opaqueredirect") return form.submit();
  if (box.contains(form)) return look();
  const link = form.querySelector("a");
  if (!link) return;
  link.hidden = false;
  form.replaceWith(link);
  link.focus();
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.hasAttribute("data-stay")) return;
  event.preventDefault();
  void send(form);
});
box.addEventListener("elapsed", (event) => {
  event.stopPropagation(); // Some pages load again when their own countdown ends.
  show("");
  void look();
});
document.addEventListener("visibilitychange", markTitle);

// Nobody can challenge a player whom nobody follows. During a game, they need no second socket.
if (!table || box.hasAttribute("data-followed")) setTimeout(connect, drawnAt ? 0 : SETTLE_MS);
if (table)
  new MutationObserver(() => {
    if (isOver()) setTimeout(connect, SETTLE_MS);
    if (box.firstElementChild) place();
  }).observe(table, { attributeFilter: ["data-status"] });
