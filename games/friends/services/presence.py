"""Who has a page open. Each process renews its own players, so any of them may die."""

from collections.abc import Collection
from datetime import datetime, timedelta

from games.web import rows

RENEW_AFTER = timedelta(seconds=20)
ONLINE_FOR = timedelta(seconds=45)  # After a renewal. It also covers the gap between two pages.


def renew(player_ids: Collection[str], now: datetime) -> None:
    """One statement. The rows are taken in order, so two processes cannot deadlock."""
    rows.fetch(
        f"""INSERT INTO friends_presence (player_id, renewed_at)
        SELECT id, %s FROM players_player WHERE id {rows.ANY} AND is_active ORDER BY id
        ON CONFLICT (player_id) DO UPDATE SET renewed_at = excluded.renewed_at""",
        now,
        list(player_ids),
    )


def online_among(player_ids: list[str], now: datetime) -> set[str]:
    """As others may see it."""
    hiding = "SELECT 1 FROM friends_privacy WHERE player_id = p.player_id AND appears_offline"
    here = f"player_id {rows.ANY} AND renewed_at > %s AND NOT EXISTS ({hiding})"
    sql = f"SELECT player_id FROM friends_presence p WHERE {here}"
    return set(rows.column(sql, player_ids, now - ONLINE_FOR))


def forget_absent_players(now: datetime) -> None:
    """A job."""
    gone = f"SELECT player_id FROM friends_presence WHERE renewed_at <= %s {rows.UNLESS_LOCKED}"
    rows.fetch(f"DELETE FROM friends_presence WHERE player_id IN ({gone})", now - ONLINE_FOR)
