// Who is not simply a player with an account: a guest, a bot or a recording.

import { _ } from "../web/language.js";

/**
 * The server's names are in English, since they go to every reader.
 * @param {{name: string, kind?: string, level?: number | null}} racer
 */
export function nameOf({ name, kind, level }) {
  if (level) return _("Computer (level %(level)s)", { level });
  const bare = kind === "recording" ? name.replace(/ \(recording\)$/, "") : name;
  return bare
    .replace(/^A player(?=( \d+)?$)/, _("A player"))
    .replace(/ \(guest\)$/, (mark) => (kind === "recording" ? " (" + _("guest") + ")" : mark));
}

/**
 * A long name is cut short, so its label has a place of its own. A computer's is in its name.
 * @param {{name: string, kind: string, guest: boolean, level?: number | null}} racer
 */
export function labelled(racer) {
  const { kind, guest } = racer;
  const label = kind === "bot" ? _("bot") : kind === "recording" ? _("recording") : "";
  return { name: nameOf(racer), label: guest ? _("guest") : label };
}
