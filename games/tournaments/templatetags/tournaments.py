"""What tournaments add to other apps' pages."""

from datetime import datetime
from math import ceil

from django import template
from django.db.models import QuerySet
from django.utils import timezone

from games.leaderboards.leagues.models import League
from games.players.models import Player
from games.tournaments import listings
from games.tournaments.models import Entry, Tournament
from games.tournaments.standings import shown_name

MOST_SHOWN = 12
MOST_COMING = 2

register = template.Library()
register.filter(shown_name)


@register.filter
def podiums(player: Player) -> QuerySet[Entry]:
    return listings.podiums_of(player)


@register.filter
def held(league: League) -> QuerySet[Tournament]:
    return listings.league_tournaments(league)[:MOST_SHOWN]


@register.filter
def seconds_until(moment: datetime) -> int:
    return max(ceil((moment - timezone.now()).total_seconds()), 0)


@register.simple_tag
def coming_tournaments(visitor: object) -> list[Tournament]:
    """The visitor's own first, then the soonest that anyone may join."""
    own = listings.tournaments_of(visitor)[:MOST_COMING] if isinstance(visitor, Player) else []
    listed = listings.listed_tournaments(timezone.now())[:MOST_COMING]
    return [*dict.fromkeys([*own, *listed])][:MOST_COMING]
