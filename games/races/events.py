"""The feeds that the sockets of races and of the queue follow."""

import time
from contextlib import suppress
from datetime import datetime

from django.db.models import Count, QuerySet
from django.utils import timezone

from games.live.events import Event, Feed
from games.live.models import LEASE
from games.races.models import BOTS, Race, Ticket
from games.races.roster import Roster
from games.web.refusals import NotFound


def _races(ids: list[str]) -> dict[str, Event]:
    events: dict[str, Event] = {}
    for id in ids:
        with suppress(NotFound):
            events[id] = Roster.load(id, timezone.now()).event()
    return events


def _race_versions(ids: list[str]) -> dict[str, int]:
    return dict(Race.objects.filter(id__in=ids).values_list("id", "version"))


# A ticket waits, is paired, and is gone, in that order.
GONE: Event = {"version": 2, "game": None}


def ticket_event(race_id: str | None, game_id: str | None) -> Event:
    return {"version": 1 if game_id else 0, "race": race_id, "game": game_id}


def _tickets(ids: list[str]) -> dict[str, Event]:
    found = Ticket.objects.filter(id__in=ids).values_list("id", "seat__race", "seat__game")
    return dict.fromkeys(ids, GONE) | {id: ticket_event(race, game) for id, race, game in found}


def waiting_tickets(now: datetime) -> QuerySet[Ticket]:
    return Ticket.objects.filter(seat=None, heard_at__gt=now - LEASE)


def queue_lengths(with_bots: bool = False) -> dict[str, int]:
    """How many are waiting in each queue. One of people has its game's id as its key."""
    found = waiting_tickets(timezone.now()).values_list("variant", "is_bot").annotate(n=Count("*"))
    return {game + BOTS * bots: n for game, bots, n in found if with_bots or not bots}


def length_event(waiting: int) -> Event:
    """A count has no version of its own, so the later reading wins."""
    return {"version": time.time(), "waiting": waiting}


def _queues(keys: list[str]) -> dict[str, Event]:
    lengths = queue_lengths(with_bots=True)
    return {key: length_event(lengths.get(key, 0)) for key in keys}


races = Feed("races", _races, _race_versions)
tickets = Feed("tickets", _tickets)
queues = Feed("queues", _queues)
