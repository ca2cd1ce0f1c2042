// Who is not simply a player with an account: a guest, a bot or a recording.

/**
 * A long name is cut short, so the label in a recording's name moves to a place of its own.
 * @param {{name: string, kind: string, guest: boolean}} racer
 */
export function labelled({ name, kind, guest }) {
  // A computer's name begins with that word.
  if (kind === "player" || kind === "computer") return { name, label: guest ? "guest" : "" };
  return { name: name.replace(/ \(recording\)$/, ""), label: kind };
}
