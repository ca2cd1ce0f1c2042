// A round's table: the strip of any race, and the way on.

import { part } from "../play/elements.js";
import { table } from "../play/table.js";
import { showStrip } from "../races/strip.js";
import { Feed } from "./feed.js";

const READING_MS = 2500;
const { id = "", home = "", finished } = part("round").dataset;

/** To the standings once the game is over, or straight to the next table if that comes first. */
function moveOn() {
  let isOver = false;
  let hasRead = false;
  // While the server is away, leaving would end on the browser's own error page.
  const leave = () =>
    hasRead &&
    feed.tournament &&
    !feed.trouble &&
    dispatchEvent(new CustomEvent("stale", { detail: home }));
  const feed = new Feed(id, leave, (dealt) => {
    if (dealt.game !== table.setup.id)
      dispatchEvent(new CustomEvent("stale", { detail: dealt.table }));
  });
  for (const type of /** @type {const} */ (["state", "ack"])) {
    table.on(type, async ({ status }) => {
      if (isOver || (status !== "won" && status !== "ended")) return;
      isOver = true;
      await table.showOutcome();
      await new Promise((resolve) => setTimeout(resolve, READING_MS));
      hasRead = true;
      leave();
    });
  }
}

showStrip(table);
if (finished === undefined) moveOn();
