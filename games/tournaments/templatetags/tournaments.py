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

MOST_SHOWN = 12

register = template.Library()


@register.filter
def podiums(player: Player) -> QuerySet[Entry]:
    return listings.podiums_of(player)


@register.filter
def held(league: League) -> QuerySet[Tournament]:
    return listings.league_tournaments(league)[:MOST_SHOWN]


@register.filter
def seconds_until(moment: datetime) -> int:
    return max(ceil((moment - timezone.now()).total_seconds()), 0)
