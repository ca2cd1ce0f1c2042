"""A racer's table in a round."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.play.models import Game
from games.play.services import own_game
from games.races.models import Seat
from games.races.services.lifecycle import ABSENCE
from games.races.views.table import own_seat, race_table_context
from games.tournaments.models import Placing
from games.web.refusals import NotFound

REMOVED = gettext_lazy("Your place in this round was taken away, so its score counts for nothing.")


def _own_seat(request: HttpRequest, id: str) -> Seat | Game:
    """Or only the game, of someone who was removed while its round was in play."""
    seat = own_seat(request, id, "race__tournament_round__tournament")
    if seat and hasattr(seat.race, "tournament_round"):
        return seat
    if not seat and (game := own_game(request.user, id)).kind == "tournaments":
        return game
    raise NotFound(_("That game is not in a tournament."))


@require_safe
@never_cache
def table(request: HttpRequest, id: str) -> HttpResponse:
    if isinstance(seat := _own_seat(request, id), Game):
        words = {"title": _("This game does not count"), "detail": REMOVED}
        return render(request, "tournaments/missing.html", words, status=410)
    context = race_table_context(seat) | {"round": seat.race.tournament_round}
    return render(request, "tournaments/game.html", context)


@require_safe
def outcome(request: HttpRequest, id: str) -> HttpResponse:
    """It reads one seat, since a whole field asks for this at once."""
    if isinstance(seat := _own_seat(request, id), Game):
        return render(request, "tournaments/outcome.html", {"removed": REMOVED})
    place = (
        Placing.objects.filter(game=id).values_list("place", flat=True).first()
        if seat.rank
        else None
    )
    context = {"seat": seat, "game": seat.game, "place": place, "absence": ABSENCE.seconds}
    return render(request, "tournaments/outcome.html", context)
