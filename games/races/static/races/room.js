// The waiting room: who is here, what is being waited for, and the host's buttons.

import { _, language, ngettext } from "../web/language.js";
import { part, write } from "../play/elements.js";
import { labelled, nameOf } from "./labels.js";
import { field, stamp } from "./templates.js";

/** @import {Race} from "../play/messages.js" */

const list = new Intl.ListFormat(language);

/** @param {Race} race */
function awaited({ players, seats, you, dealt }) {
  const away = players.filter(({ ready, seat }) => !ready && seat !== you);
  const free = seats - players.length;
  if (free && part("room").dataset.rematch) return _("Rematch offered. Waiting for an answer.");
  if (free)
    return seats === 2
      ? _("Waiting for a friend to open the link.")
      : _("Waiting for %(count)s more.", { count: free });
  const learner = away.find(({ learning }) => learning);
  if (learner)
    return _("%(name)s is taking the lesson. It is under two minutes.", { name: nameOf(learner) });
  if (away.length)
    return _("Waiting for %(names)s to come to the table.", {
      names: list.format(away.map(nameOf)),
    });
  return dealt ? _("Here we go.") : _("Proving a deal winnable. One moment.");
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
    field(row, "name").textContent = isOwn
      ? _("%(name)s (you)", { name })
      : label
        ? `${name} (${label})`
        : name;
    field(row, "note").textContent = ready
      ? _("Ready")
      : racer.learning
        ? _("Learning")
        : _("Away");
    const button = field(row, "button");
    button.hidden = !isHost || isOwn || (ready && kind !== "computer");
    button.setAttribute("value", String(seat));
    button.ariaLabel = _("Remove %(name)s", { name });
    return row;
  });
  const free = race.seats - racers.length;
  if (free) {
    const row = stamp("free-seat");
    field(row, "name").textContent = ngettext("One empty seat", "%(count)s empty seats", free);
    rows.push(row);
  }
  part("seats").replaceChildren(...rows);
  write("awaited", awaited(race));
  const isAlone = people.length < 2 && !part("room").dataset.rematch;
  document.getElementById("first-words")?.toggleAttribute("hidden", isAlone);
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
    write("name-note", refusal ?? _("The site did not answer, so the name is not saved."));
    input.ariaInvalid = String(!answer?.ok);
  });
}
