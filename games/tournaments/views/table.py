"""A racer's table in a round."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.races.models import Seat
from games.races.services.lifecycle import ABSENCE
from games.races.views.table import own_seat, race_table_context
from games.web.refusals import NotFound


def _own_seat(request: HttpRequest, id: str) -> Seat:
    seat = own_seat(request, id, "race__tournament_round__tournament")
    if not seat or not hasattr(seat.race, "tournament_round"):
        raise NotFound("You have no such game in a tournament. If it is yours, sign in first.")
    return seat


@require_safe
@never_cache
def table(request: HttpRequest, id: str) -> HttpResponse:
    seat = _own_seat(request, id)
    context = race_table_context(seat) | {"round": seat.race.tournament_round}
    return render(request, "tournaments/game.html", context)


@require_safe
def outcome(request: HttpRequest, id: str) -> HttpResponse:
    """It reads one seat, since a whole field asks for this at once."""
    seat = _own_seat(request, id)
    context = {"seat": seat, "game": seat.game, "absence": ABSENCE.seconds}
    return render(request, "tournaments/outcome.html", context)
