// The table of a deal that was fetched ahead: it plays against the referee instead of the server.

import "./choice.js";

import { family } from "../play/family.js";
import { part } from "../play/elements.js";
import { write } from "../play/elements.js";
/** @import {ClientMessage} from "../play/messages.js" */
import { table } from "../play/table.js";
import { written } from "../web/duration.js";
import { standingOf } from "./deals.js";
import { askToKeepStorage, deals, isOver, isUntouched, linkTo } from "./device.js";
import { NO_GAME, Referee } from "./referee.js";
import { _ } from "../web/language.js";

const { id, rules } = table.setup;
let deal = deals.get(id);
if (deal?.position.variant !== rules.id) deal = undefined;
if (deal && isUntouched(deal)) deal.startedAt = Date.now();
let referee = deal && new Referee(rules, deal);

/** Takes in what another tab, or the site's check, has stored. Says whether the game moved. */
function catchUp() {
  const stored = deals.get(id);
  if (!deal || !stored) return false;
  const hasMoved = stored.log.length > deal.log.length || (isOver(stored) && !isOver(deal));
  const { sent, isChecked, refusal } = stored;
  if (hasMoved) referee = new Referee(rules, (deal = stored));
  else Object.assign(deal, { sent, isChecked, refusal });
  return hasMoved;
}

/** @param {ClientMessage} message */
function send(message) {
  catchUp();
  const answer = referee?.answer(message, Date.now()) ?? NO_GAME;
  if (deal && message.type !== "sync") deals.put(deal);
  if (message.type === "move") askToKeepStorage();
  // Not at once: the table is still in the middle of making the move.
  queueMicrotask(() => table.hear(answer));
  return true;
}

function showResult() {
  catchUp();
  if (!deal || !isOver(deal)) return;
  const cards = family.outOf(rules, table.score);
  write("offline-result", deal.won ? _("You won!") : cards);
  write("offline-standing", standingOf(deal));
  write("offline-time", written(table.seconds));
  write("offline-moves", String(deal.log.length));
  const next = deals.all().find((each) => isUntouched(each) && each.name === deal?.name);
  part("offline-next").setAttribute("href", next ? linkTo(next) : "/offline");
}

part("outcome-body").append(part("offline-outcome"));
part("offline-outcome").hidden = false;
/** @type {Record<string, string>} */
const grades = { easy: _("easy"), medium: _("medium"), hard: _("hard") };
if (deal) write("offline-grade", ` · ${grades[deal.difficulty]}`);
table.socket = { send, start: () => send({ type: "sync" }) };
for (const type of /** @type {const} */ (["state", "ack"]))
  table.on(type, () => {
    if (table.inPlay || !deal) return;
    showResult();
    dispatchEvent(new Event("offline-game-over"));
  });
addEventListener("exchanged", showResult);
addEventListener("storage", () => catchUp() && send({ type: "sync" }));
