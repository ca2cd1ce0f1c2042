"""The feeds that the sockets of races and of the queue follow."""

import time
from contextlib import suppress

from django.utils import timezone

from games.live.events import Event, Feed
from games.races.models import BOTS, LEASE, Ticket
from games.races.roster import Roster
from games.web import rows
from games.web.refusals import NotFound


def _races(ids: list[str]) -> dict[str, Event]:
    events: dict[str, Event] = {}
    for id in ids:
        with suppress(NotFound):
            events[id] = Roster.load(id, timezone.now()).event()
    return events


def _race_versions(ids: list[str]) -> dict[str, int]:
    return dict(rows.fetch(f"SELECT id, version FROM races_race WHERE id {rows.ANY}", ids))


def _tickets(ids: list[str]) -> dict[str, Event]:
    """A ticket waits, is paired, and is gone, in that order."""
    events: dict[str, Event] = {id: {"version": 2, "game": None} for id in ids}
    found = Ticket.objects.filter(id__in=ids).values_list("id", "seat__race", "seat__game")
    for id, race, game in found:
        events[id] = {"version": 1 if game else 0, "race": race, "game": game}
    return events


def queue_lengths(bots: bool = False) -> dict[str, int]:
    """How many people, or else bots, are waiting at each game."""
    waiting = "FROM races_ticket WHERE seat_id IS NULL AND renewed_at > %s AND is_bot = %s"
    sql = f"SELECT variant, count(*) {waiting} GROUP BY variant"
    return dict(rows.fetch(sql, timezone.now() - LEASE, bots))


def _queues(keys: list[str]) -> dict[str, Event]:
    """A count has no version of its own, so the later reading wins."""
    version, lengths = time.time(), queue_lengths()
    if any(key.endswith(BOTS) for key in keys):
        lengths |= {game + BOTS: length for game, length in queue_lengths(bots=True).items()}
    return {key: {"version": version, "waiting": lengths.get(key, 0)} for key in keys}


races = Feed("races", _races, _race_versions)
tickets = Feed("tickets", _tickets)
queues = Feed("queues", _queues)
