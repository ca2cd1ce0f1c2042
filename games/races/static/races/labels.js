// Who is not simply a player with an account: a guest, a bot, a recording or a pacer.

/** A long name is cut short, so the label in a ghost's name moves to a place of its own. */
const IN_NAME = /** @type {Record<string, RegExp>} */ ({
  recording: / \(recording\)$/,
  pacer: / pacer/,
});

/** @param {{name: string, kind: string, guest: boolean}} racer */
export function labelled({ name, kind, guest }) {
  // A computer's name begins with that word.
  if (kind === "player" || kind === "computer") return { name, label: guest ? "guest" : "" };
  return { name: name.replace(IN_NAME[kind] ?? "", ""), label: kind };
}
