"""A tournament's event is its version alone. Each process then reads the standings once."""

from games.live.events import Event, Feed
from games.web import rows

DELETED = 2**31  # The last change.


def _versions(ids: list[str]) -> dict[str, int]:
    found = rows.fetch(f"SELECT id, version FROM tournaments_tournament WHERE id {rows.ANY}", ids)
    return dict.fromkeys(ids, DELETED) | dict(found)


def _events(ids: list[str]) -> dict[str, Event]:
    return {id: {"version": version} for id, version in _versions(ids).items()}


tournaments = Feed("tournaments", _events)
