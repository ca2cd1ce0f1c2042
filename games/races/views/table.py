"""A racer's own table."""

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from games.play.pages import table_context
from games.play.services import own_game
from games.races.models import Seat
from games.races.roster import Roster
from games.races.services import seating
from games.races.views.asking import offers_a_new_race
from games.races.views.results import result_context
from games.web.refusals import NotFound


@require_safe
@offers_a_new_race
def table(request: HttpRequest, id: str) -> HttpResponse:
    game = own_game(request.user, id)
    if game.kind != "races":
        return redirect(game)
    if not (seat := Seat.objects.select_related("race").filter(game=game).first()):
        raise NotFound("You no longer have a seat in this race.")
    race = seat.race
    context = table_context(game) | {"race": race}
    if race.code and race.is_waiting:
        link = request.build_absolute_uri(race.get_absolute_url())
        context |= {"link": link, "qr": segno.make_qr(link).svg_data_uri(light="#fff", border=3)}
    return render(request, "races/game.html", context)


@require_safe
def outcome(request: HttpRequest, id: str) -> HttpResponse:
    game = own_game(request.user, id)
    seat = Seat.objects.filter(game=game).first()
    context = result_context(Roster.load(seat.race_id, timezone.now()), seat) if seat else {}
    return render(request, "races/outcome.html", context | {"game": game})


@require_POST
@offers_a_new_race
def leave(request: HttpRequest, id: str) -> HttpResponse:
    seating.leave(own_game(request.user, id), timezone.now())
    return redirect("races:lobby")
