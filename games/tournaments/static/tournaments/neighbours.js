// Which of a round's racers a phone has room for.

const ROOM = 4;

/**
 * The leader, oneself and the racers on either side, and then the next best while there is room.
 * @template {{isOwn: boolean}} Row
 * @param {Row[]} rows Best first.
 */
export function neighbours(rows) {
  const own = rows.findIndex(({ isOwn }) => isOwn);
  const wanted = [rows[0], rows[own], rows[own - 1], rows[own + 1], ...rows].filter(Boolean);
  const kept = [...new Set(wanted)].slice(0, ROOM);
  return rows.filter((row) => kept.includes(row));
}
