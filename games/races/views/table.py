"""A racer's own table."""

from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.lessons.offer import lesson_offer
from games.play.models import Game
from games.play.pages import table_context
from games.play.services import own_game
from games.races.models import Race, Removal, Seat, reaction_words
from games.races.roster import Roster
from games.races.services import seating
from games.races.services.lifecycle import ABSENCE
from games.races.views.forms import no_race, offers_a_new_race
from games.races.views.results import result_context
from games.web.links import link_to


def own_seat(request: HttpRequest, game_id: str, related: str) -> Seat | None:
    seats = Seat.objects.filter(game=game_id, player=request.user.pk)
    return next(iter(seats.select_related("game", related)), None)


def race_table_context(seat: Seat) -> dict[str, object]:
    """For races/game.html, or a template that extends it."""
    assert seat.game is not None
    race = seat.race
    reactions = None if race.kind in Race.ALONE else reaction_words()
    more = {"race": race, "absence": ABSENCE.seconds, "reactions": reactions}
    return table_context(seat.game) | more


@require_safe
@offers_a_new_race
def table(request: HttpRequest, id: str) -> HttpResponse:
    seat = own_seat(request, id, "race")
    game = seat.game if seat and seat.game else own_game(request.user, id)
    if game.get_absolute_url() != request.path:
        return redirect(game)
    if not seat:
        lost = _lost_seat(game)
        return no_race(request, _("You have no seat here"), lost["why_off"], 404, lost["race"])
    race, context = seat.race, race_table_context(seat)
    is_held_for_them = race.kind == Race.Kind.COMPUTER and race.is_waiting
    if is_held_for_them and (offer := lesson_offer(request, game.rules)):
        return offer
    if race.code and race.is_waiting:
        link = link_to(request, race.get_absolute_url())
        context |= {"link": link, "qr": segno.make_qr(link).svg_data_uri(light="#fff", border=3)}
    return render(request, "races/game.html", context)


@require_safe
def outcome(request: HttpRequest, id: str) -> HttpResponse:
    races = Seat.objects.filter(game=id, player=request.user.pk).values_list("race", flat=True)
    roster = Roster.load(races[0], timezone.now()) if races else None
    if roster and (own := next((seat for seat in roster.seats if seat.game_id == id), None)):
        context = result_context(roster, own) | {"game": own.game}
    else:
        context = _lost_seat(game := own_game(request.user, id)) | {"game": game}
    return render(request, "races/outcome.html", context)


def _lost_seat(game: Game) -> dict[str, Any]:
    if not (removal := Removal.objects.select_related("race", "host").filter(game=game).first()):
        return {"race": None, "why_off": _("You no longer have a seat in this race.")}
    why = _("The host freed your seat while you were away.")
    if removal.host:
        named = _("The host, %(name)s, freed your seat while you were away.")
        why = named % {"name": removal.host.public_name}
    return {"race": removal.race, "why_off": why}


@require_POST
@offers_a_new_race
def leave(request: HttpRequest, id: str) -> HttpResponse:
    if seat := Seat.objects.filter(game=own_game(request.user, id)).first():
        seating.leave(seat, timezone.now())
    return redirect("races:lobby")
