// Fetches deals ahead, and sends the games that were played on them to be checked.

import { csrfToken, deals, isOver, isUnsent, isUntouched } from "./device.js";
import { _ } from "../web/language.js";

/** @import {HeldDeal} from "./device.js" */

const OF_THE_LATEST_GAME = 3;
const ALWAYS_ONE_OF = ["steve", "stewart"];
const MOVES_A_REQUEST = 2000;
const MOST_HELD = 100;
const RESULTS_KEPT = 5;
// Any other answer, such as a limit or a lapsed session, may be different on the next page.
const REFUSED_FOR_GOOD = [400, 404, 409, 422];

/** Null if there is no answer. @param {string} method @param {string} route @param {object} body */
async function ask(method, route, body) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken };
  try {
    const options = { method, headers, body: JSON.stringify(body) };
    const response = await fetch(`/api/v1/offline/${route}`, options);
    return { status: response.status, answer: await response.json() };
  } catch {
    return null;
  }
}

/** @param {string} latest The game that was last played. */
export async function fetchDeals(latest) {
  const held = deals.all();
  const variants = [...new Set([latest, ...ALWAYS_ONE_OF])].flatMap((variant) => {
    const ready = held.filter((deal) => deal.position.variant === variant && isUntouched(deal));
    const wanted = variant === latest ? OF_THE_LATEST_GAME : 1;
    return Array(Math.max(0, wanted - ready.length)).fill(variant);
  });
  if (!variants.length) return;
  const reply = await ask("POST", "deals", {
    variants,
    held: held.slice(0, MOST_HELD).map(({ deal }) => deal),
  });
  if (reply?.status !== 200) return;
  for (const deal of reply.answer.deals) deals.put({ ...deal, log: [], sent: 0 });
}

/** Sends the next part of a game. False if that must wait. @param {HeldDeal} deal */
async function sendPart({ id, deal, log, sent, startedAt = Date.now(), endedMs }) {
  const moves = log.slice(sent, sent + MOVES_A_REQUEST);
  const reply = await ask("PUT", `games/${id}`, {
    deal,
    after: sent,
    moves,
    elapsed_ms: Math.max(0, Date.now() - startedAt),
    ended_ms: sent + moves.length === log.length ? endedMs : undefined,
  });
  const latest = deals.get(id); // Play may have gone on meanwhile.
  if (!reply || !latest) return false;
  const { status, answer } = reply;
  if (status === 200) {
    const upTo = sent + moves.length;
    const isChecked = answer.status !== "playing" && upTo === latest.log.length;
    // Either it was carried on at the site's own table, or it was ended there.
    if (answer.seq > latest.log.length || (isChecked && !isOver(latest))) deals.remove(id);
    else deals.put({ ...latest, sent: upTo, isChecked });
  } else if (REFUSED_FOR_GOOD.includes(status)) deals.put({ ...latest, refusal: answer.detail });
  else return false;
  return true;
}

/** Returns the games that the site has now taken or refused. */
export async function sendGames() {
  const answered = [];
  for (const { id } of deals.all().filter(isUnsent)) {
    let deal = deals.get(id);
    while (deal && isUnsent(deal) && (await sendPart(deal))) deal = deals.get(id);
    if (deal && !isUnsent(deal)) answered.push(deal);
  }
  for (const { id } of results()
    .slice(RESULTS_KEPT)
    .filter((deal) => !isUnsent(deal)))
    deals.remove(id);
  return answered;
}

/** The games that cannot be played on, the latest first. */
export const results = () =>
  deals
    .all()
    .filter((deal) => isOver(deal) || deal.refusal)
    .sort((a, b) => (b.startedAt ?? 0) - (a.startedAt ?? 0));

/** What has become of a game, in a sentence. @param {HeldDeal} deal */
export function standingOf(deal) {
  if (deal.refusal) return _("The site did not accept it. %(cause)s", { cause: deal.refusal });
  return isUnsent(deal)
    ? _("It will be checked when you are back online.")
    : _("Checked and saved.");
}
