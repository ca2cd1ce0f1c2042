"""Storing that sockets are still there."""

from collections.abc import Collection
from datetime import datetime

from games.web import rows


def record_presence(
    heard: Collection[int], ready: Collection[str], queued: Collection[str], now: datetime
) -> None:
    """For all of a process's sockets at once: seats heard from, and leases still good."""
    if heard:
        # Locked in the order that a race locks them, so the two cannot deadlock.
        seats = f"SELECT id FROM races_seat WHERE id {rows.ANY} AND NOT done AND heard_at < %s"
        seats += f" ORDER BY id {rows.LOCKED}"
        store = f"UPDATE races_seat SET heard_at = %s WHERE id IN ({seats})"
        rows.fetch(store, now, list(heard), now)
    renew_leases("races_readiness", ready, now)
    renew_leases("races_ticket", queued, now)


def renew_leases(table: str, ids: Collection[str], now: datetime) -> None:
    if ids:
        # One that is locked is being renewed or used up by someone else.
        free = f"SELECT id FROM {table} WHERE id {rows.ANY} {rows.UNLESS_LOCKED}"
        rows.fetch(f"UPDATE {table} SET renewed_at = %s WHERE id IN ({free})", now, list(ids))
