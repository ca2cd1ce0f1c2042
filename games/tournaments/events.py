"""A tournament's event is its version alone. Each process then reads the standings once."""

from games.live.events import Event, Feed
from games.tournaments.models import Tournament

DELETED = 2**31  # The last change.


def _events(ids: list[str]) -> dict[str, Event]:
    found = dict(Tournament.objects.filter(id__in=ids).values_list("id", "version"))
    return {id: {"version": found.get(id, DELETED)} for id in ids}


tournaments = Feed("tournaments", _events)
