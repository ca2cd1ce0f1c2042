// The waiting room: who is here, what is being waited for, and the host's buttons.

import { part, write } from "../play/elements.js";
import { labelled } from "./labels.js";
import { field, stamp } from "./templates.js";

/** @import {Race} from "../play/messages.js" */

const list = new Intl.ListFormat("en");

/** @param {Race} race */
function awaited({ players, seats, you, dealt }) {
  const away = players.filter(({ ready, seat }) => !ready && seat !== you);
  const free = seats - players.length;
  if (free && part("room").dataset.rematch) return "Rematch offered. Waiting for an answer.";
  if (free)
    return seats === 2 ? "Waiting for a friend to open the link." : `Waiting for ${free} more.`;
  const learner = away.find(({ learning }) => learning);
  if (learner) return `${learner.name} is taking the lesson. It is under two minutes.`;
  if (away.length)
    return `Waiting for ${list.format(away.map(({ name }) => name))} to come to the table.`;
  return dealt ? "Here we go." : "Proving a deal winnable. One moment.";
}

/** @param {Race} race */
export function showRoom(race) {
  const racers = race.players;
  const people = racers.filter(({ kind }) => kind !== "computer");
  const isHost = race.you !== null && /** @type {{host?: number}} */ (race).host === race.you;
  const rows = racers.map((racer, index) => {
    const { seat, kind, ready } = racer;
    const { name, label } = labelled(racer);
    const row = stamp("taken-seat");
    const isOwn = seat === race.you;
    row.classList.add(`colour-${index}`);
    row.classList.toggle("ready", ready);
    field(row, "name").textContent = isOwn || label ? `${name} (${isOwn ? "you" : label})` : name;
    field(row, "note").textContent = ready ? "Ready" : racer.learning ? "Learning" : "Away";
    const button = field(row, "button");
    button.hidden = !isHost || isOwn || (ready && kind !== "computer");
    button.setAttribute("value", String(seat));
    button.ariaLabel = `Remove ${name}`;
    return row;
  });
  const free = race.seats - racers.length;
  if (free) {
    const row = stamp("free-seat");
    field(row, "name").textContent = free === 1 ? "One empty seat" : `${free} empty seats`;
    rows.push(row);
  }
  part("seats").replaceChildren(...rows);
  write("awaited", awaited(race));
  document.getElementById("first-words")?.toggleAttribute("hidden", people.length < 2);
  part("invite").hidden = !free;
  document.getElementById("add-computer")?.toggleAttribute("hidden", !isHost || !free);
  part("start-now").hidden = !isHost || !free || racers.length < 2;
}

/** A guest's name is saved as they leave its field, so "Send the link" may be the next press. */
export function askForName() {
  const form = document.getElementById("own-name");
  const input = form?.querySelector("input");
  if (!form || !input) return;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    input.blur();
  });
  input.addEventListener("change", async () => {
    if (!input.value.trim()) return;
    const answer = await fetch("/api/v1/me", {
      method: "PATCH",
      headers: { "Content-Type": "application/json", "X-CSRFToken": form.dataset.csrf ?? "" },
      body: JSON.stringify({ name: input.value }),
      keepalive: true,
    }).catch(() => null);
    const refusal = answer?.ok ? "" : (await answer?.json().catch(() => null))?.detail;
    write("name-note", refusal ?? "The site did not answer, so the name is not saved.");
    input.ariaInvalid = String(!answer?.ok);
  });
}
