// Gets a device ready for having no network. web/forms.js loads it, once a game is in play.

import { fetchDeals, sendGames, standingOf } from "./deals.js";
import { deals, forgetOtherPlayers, isKeptPage, isOver, isUnsent } from "./device.js";
import { askToKeepStorage, pathOf, player } from "./device.js";
import { keepTable, tablesInPlay } from "./tables.js";
import { _ } from "../web/language.js";

/** @import {HeldDeal} from "./device.js" */

const workers = navigator.serviceWorker;
const isAtTable = document.body.classList.contains("at-table");
const isAtServersTable = Boolean(document.querySelector('script[src$="play/table.js"]'));

/** Tells the service worker which pages to keep. */
function keepPages() {
  if (!player) return;
  const paths = ["/offline", ...deals.all().map(pathOf), ...tablesInPlay().map(({ path }) => path)];
  if (isAtServersTable) paths.unshift(location.pathname);
  workers.controller?.postMessage([...new Set(paths)]);
}

/** @param {HeldDeal} deal */
function noticeOf(deal) {
  const notice = document.createElement("p");
  notice.className = `notice ${deal.refusal ? "error" : "success"}`;
  notice.textContent = _("Your offline game of %(game)s: %(standing)s", {
    game: deal.name,
    standing: standingOf(deal),
  });
  const link = document.createElement("a");
  link.href = `/offline/games/${deal.id}`;
  link.textContent = isOver(deal) ? _("See the result") : _("Carry on");
  if (!deal.refusal) notice.append(" ", link);
  return notice;
}

/** A table has no room for it, and the offline page lists the games itself. @param {HeldDeal[]} games */
function report(games) {
  if (!games.length || isAtTable || document.getElementById("offline-home")) return;
  const box = Object.assign(document.createElement("div"), { className: "messages stack" });
  box.setAttribute("role", "status");
  document.getElementById("main")?.prepend(box);
  box.append(...games.map(noticeOf));
}

let exchanging = Promise.resolve();

/**
 * Sends what was played offline. Deals are fetched only after play, never for a page merely viewed.
 * @param {string} [played] A game that has just been played at the server's table.
 */
function exchange(played) {
  exchanging = exchanging.then(async () => {
    const answered = await sendGames();
    report(answered);
    const latest = played ?? answered.at(-1)?.position.variant;
    if (latest) await fetchDeals(latest);
    keepPages();
    dispatchEvent(new Event("exchanged"));
  });
}

async function joinTable() {
  const { table } = await import("../play/table.js");
  keepTable(table);
  const seq = table.heard?.state.seq;
  let hasPlayed = false;
  function notePlay() {
    if (hasPlayed) return;
    hasPlayed = true;
    // An offline game that is carried on here is the server's from now on.
    const own = deals.get(table.setup.id);
    if (own && !isUnsent(own)) deals.remove(own.id);
    exchange(table.setup.rules.id);
    lookForUpgrade();
  }
  table.on("ack", notePlay);
  if (seq !== undefined && table.confirmed.seq > seq) notePlay();
}

if (!isKeptPage) void forgetOtherPlayers(); // A copy may be a stranger's, whoever is signed in.
const isInstalled = matchMedia("(display-mode: standalone)").matches;
if (isInstalled || deals.all().some(isUnsent)) askToKeepStorage();
if (isKeptPage) document.querySelector("main > .messages")?.remove();
if (isAtServersTable) void joinTable();

// A copy must not outlive its release. Its moves are in storage, so a reload loses nothing.
workers.addEventListener("controllerchange", () =>
  isKeptPage ? dispatchEvent(new Event("stale")) : keepPages(),
);
const registered = workers.register("/service-worker.js").catch(() => null);

function lookForUpgrade() {
  if (isKeptPage) registered.then((registration) => registration?.update()).catch(() => {});
}
addEventListener("online", lookForUpgrade);
addEventListener("online", () => exchange());
addEventListener("offline-game-over", () => exchange());
exchange();
