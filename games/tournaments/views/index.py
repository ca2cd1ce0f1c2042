"""The list of tournaments."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.players.credentials import player_of
from games.players.models import Player
from games.tournaments import listings
from games.tournaments.forms import TermsForm
from games.tournaments.models import Tournament

MOST_OPEN = 30
MOST_RECENT = 10


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    player, now = player_of(request), timezone.now()
    featured = listings.next_tournament(now)
    own = list(listings.tournaments_of(player)[:MOST_OPEN]) if player else []
    listed = listings.listed_tournaments(now)[:MOST_OPEN]
    context = {
        "featured": featured,
        "own": own,
        "listed": [each for each in listed if each != featured and each not in own],
        "played": player and _played_by(player)[:MOST_RECENT],
        "recent": listings.recent_tournaments()[:MOST_RECENT],
        "form": TermsForm(),
    }
    return render(request, "tournaments/index.html", context)


def _played_by(player: Player) -> QuerySet[Tournament]:
    """Or hosted. One by link is on no other list."""
    theirs = Q(host=player) | Q(id__in=player.entries.filter(is_removed=False).values("tournament"))
    played = Tournament.objects.filter(theirs, finished_at__isnull=False, round__gt=0)
    return played.order_by("-finished_at")
