// The buttons that go further than Undo: Redo, Back to my last choice, and Start over.

import { DeadEnds } from "./choices.js";
import { dialog, onAction } from "./elements.js";
import { moveCaption } from "./names.js";

/** @import {Table} from "./table.js" */

/** @param {Table} table */
export function offerWaysBack(table) {
  const deadEnds = new DeadEnds(table.setup.rules);

  onAction("redo", () => table.play("redo"));

  onAction("back-to-choice", () => {
    const { line } = table;
    if (!line || table.status !== "stuck") return;
    const fork = deadEnds.lastFork(line);
    if (!table.backTo(fork ?? 0) || !table.view) return;
    if (fork === null)
      return table.notify("No other move stood out, so you are back at the start.");
    const undone = line.steps.length - fork;
    const { move } = line.steps[fork];
    const choice = move === "deal" ? "dealt" : `played the ${moveCaption(table.view, move)}`;
    table.notify(
      `Back ${undone} ${undone === 1 ? "move" : "moves"}. Here you ${choice}. Try another way.`,
    );
  });

  onAction("start-over", () => {
    dialog("menu").close();
    if (!table.line?.steps.length) table.notify("You are at the start");
    else if (table.backTo(0)) table.notify("Back at the start. The clock runs on.");
  });
}
