// The page that opens when the site does not answer: what can be played on this device.

import { part } from "../play/elements.js";
import { results, standingOf } from "./deals.js";
import { deals, isKeptPage, isOver, isUntouched, linkTo } from "./device.js";
import { tablesInPlay } from "./tables.js";
import { _, ngettext } from "../web/language.js";

/** @import {HeldDeal} from "./device.js" */

/** @param {string} id @param {string[][]} entries Each is a link, a title and words. */
function list(id, entries) {
  const { content } = /** @type {HTMLTemplateElement} */ (part("offline-tile"));
  const tiles = entries.map(([href, title, words]) => {
    const tile = /** @type {DocumentFragment} */ (content.cloneNode(true));
    tile.querySelector("a")?.setAttribute("href", href);
    tile.querySelector("strong")?.append(title);
    tile.querySelector("span")?.append(words);
    return tile;
  });
  part(id).hidden = !tiles.length;
  part(id)
    .querySelector("ul")
    ?.replaceChildren(...tiles);
}

/** The page has every game. Those with no deal here are hidden. @param {HeldDeal[]} ready */
function listReady(ready) {
  const section = part("offline-ready");
  for (const item of section.querySelectorAll("li")) {
    const ofGame = ready.filter((deal) => deal.position.variant === item.dataset.variant);
    item.hidden = !ofGame.length;
    if (ofGame.length) item.querySelector("a")?.setAttribute("href", linkTo(ofGame[0]));
    item
      .querySelector("small")
      ?.replaceChildren(ngettext("%(count)s deal ready", "%(count)s deals ready", ofGame.length));
  }
  for (const group of section.querySelectorAll(".by-family > div"))
    group.toggleAttribute("hidden", !group.querySelector("li:not([hidden])"));
  section.hidden = !ready.length;
}

function draw() {
  const open = deals.all().filter((deal) => !isOver(deal) && !deal.refusal);
  const [begun, ready] = [open.filter((deal) => !isUntouched(deal)), open.filter(isUntouched)];
  const tables = tablesInPlay().filter(({ id }) => !begun.some((deal) => deal.id === id));
  list("offline-begun", [
    ...tables.map(({ path, name, mode }) => [path, name, mode]),
    ...begun.map((deal) => [
      linkTo(deal),
      deal.name,
      ngettext(
        "Offline practice · %(count)s move",
        "Offline practice · %(count)s moves",
        deal.log.length,
      ),
    ]),
  ]);
  listReady(ready);
  list(
    "offline-results",
    results().map((deal) => {
      const game = deal.name;
      const ended = isOver(deal) ? _("%(game)s, ended", { game }) : game;
      return [linkTo(deal), deal.won ? _("%(game)s, won", { game }) : ended, standingOf(deal)];
    }),
  );
  part("offline-none").hidden = ready.length > 0;
}

draw();
for (const type of ["exchanged", "pageshow"]) addEventListener(type, draw);
part("offline-notice").hidden = !isKeptPage;
// It stands in for the page at this address, which can now be had.
if (isKeptPage) addEventListener("online", () => dispatchEvent(new Event("stale")));
