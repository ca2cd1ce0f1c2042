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


LAST_VERSION = 2**31
GONE: Event = {"version": LAST_VERSION, "gone": True}  # A ticket's last event.


def ticket_event(ticket: Ticket) -> Event:
    return {
        "version": ticket.version,
        "answer_by": ticket.answer_by and ticket.answer_by.timestamp(),
        "accepted": ticket.accepted,
        "race": ticket.seat and ticket.seat.race_id,
        "game": ticket.seat and ticket.seat.game_id,
    }


def _tickets(ids: list[str]) -> dict[str, Event]:
    found = Ticket.objects.filter(id__in=ids).select_related("seat")
    return dict.fromkeys(ids, GONE) | {ticket.id: ticket_event(ticket) for ticket in found}


def _ticket_versions(ids: list[str]) -> dict[str, int]:
    found = Ticket.objects.filter(id__in=ids).values_list("id", "version")
    stored: dict[str, int] = dict(found)
    return dict.fromkeys(ids, LAST_VERSION) | stored


def waiting_tickets(now: datetime) -> QuerySet[Ticket]:
    return Ticket.objects.filter(seat=None, heard_at__gt=now - LEASE)


def queue_lengths(with_bots: bool = False, but: str | None = None) -> dict[str, int]:
    """How many in each queue have no match, `but` for one player. People's has its game's id."""
    free = waiting_tickets(timezone.now()).filter(match="")
    others = free.exclude(player=but) if but else free
    found = others.values_list("variant", "is_bot").annotate(n=Count("*"))
    return {game + BOTS * bots: n for game, bots, n in found if with_bots or not bots}


def length_event(waiting: int) -> Event:
    """A count has no version of its own, so the later reading wins."""
    return {"version": time.time(), "waiting": waiting}


def _queues(keys: list[str]) -> dict[str, Event]:
    lengths = queue_lengths(with_bots=True)
    return {key: length_event(lengths.get(key, 0)) for key in keys}


races = Feed("races", _races, _race_versions)
tickets = Feed("tickets", _tickets, _ticket_versions)
queues = Feed("queues", _queues)
