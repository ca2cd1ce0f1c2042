// The host's buttons. They leave the page as it is, so that a big screen stays full.

import { _ } from "../web/language.js";
import { dialog, onAction, part, write } from "../play/elements.js";

/** @import {Tournament} from "./feed.js" */

const REFUSAL_MS = 6000;
let timer = 0;

/** @param {string} id @param {string} command @returns {Promise<string>} Why not, if it failed. */
async function ask(id, command) {
  try {
    const headers = { "X-CSRFToken": part("end").dataset.csrf ?? "" };
    const answer = await fetch(`/api/v1/tournaments/${id}/${command}`, { method: "POST", headers });
    return answer.ok ? "" : (await answer.json()).detail;
  } catch {
    return _("The site did not answer. Try again.");
  }
}

/**
 * @param {string} id The tournament's.
 * @returns {(tournament: Tournament) => void} Shows the buttons that apply, if the page has any.
 */
export function hostControls(id) {
  if (!document.getElementById("end")) return () => {};
  onAction("end", () => dialog("end").showModal());
  for (const button of document.querySelectorAll("[data-command]")) {
    button.addEventListener("click", async () => {
      const refusal = await ask(id, button.getAttribute("data-command") ?? "");
      write("refusal", refusal);
      part("refusal").hidden = !refusal;
      clearTimeout(timer);
      timer = setTimeout(() => (part("refusal").hidden = true), REFUSAL_MS);
    });
  }
  return ({ status, paused, round, rounds, count }) => {
    const mayPause = status === "playing" && round < rounds;
    part("start").hidden = status !== "waiting" || !count;
    part("pause").hidden = !mayPause || paused;
    part("resume").hidden = !mayPause || !paused;
    // Sending the link is the next step only while there is nothing to start.
    const send = document.querySelector("#invite-others [data-copy]");
    send?.classList.toggle("primary", part("start").hidden && part("resume").hidden);
    part("manage").hidden = status === "finished" || !count;
    part("offer-end").hidden = status === "finished";
  };
}
