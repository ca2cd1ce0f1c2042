"""The nudges that sockets follow. None holds more than is needed to go and look."""

import time
from collections.abc import Collection

from django.db.models import Count
from django.utils import timezone

from games.live.feeds import Feed, News
from games.races.models import LEASE, Race, Ticket


def _races(ids: Collection[str]) -> dict[str, News]:
    rows = Race.objects.filter(id__in=ids).values_list("id", "version")
    return {id: {"version": version} for id, version in rows}


def _tickets(ids: Collection[str]) -> dict[str, News]:
    """A ticket waits, is paired, and is gone, in that order."""
    news: dict[str, News] = {id: {"version": 2, "game": None} for id in ids}
    rows = Ticket.objects.filter(id__in=ids).values_list("id", "seat__race", "seat__game")
    for id, race, game in rows:
        news[id] = {"version": 1 if game else 0, "race": race, "game": game}
    return news


def queue_lengths() -> dict[str, int]:
    waiting = Ticket.objects.filter(seat=None, renewed_at__gt=timezone.now() - LEASE)
    return dict(waiting.values_list("variant").annotate(Count("id")))


def _queues(variants: Collection[str]) -> dict[str, News]:
    """A count has no version of its own, so the later reading wins."""
    version, lengths = time.time(), queue_lengths()
    return {game: {"version": version, "waiting": lengths.get(game, 0)} for game in variants}


races = Feed("races", _races)
tickets = Feed("tickets", _tickets)
queues = Feed("queues", _queues)
