"""A race's own link: an invitation, then a place to watch, then its result."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.lessons.services import is_new_to
from games.players.credentials import player_of
from games.players.forms import GuestNameForm
from games.players.services import player_for
from games.races import schemas
from games.races.roster import Roster
from games.races.services import computers, rematches, rooms, seating
from games.races.views.forms import no_race, offers_a_new_race, posted, to_table
from games.races.views.plots import scores_plot
from games.races.views.results import result_context, why_off
from games.races.views.screen import screen
from games.web.repeats import once


@require_safe
@offers_a_new_race
def show(request: HttpRequest, id: str) -> HttpResponse:
    """Takes no seat, since chat apps open links to preview them."""
    roster = Roster.load(id, timezone.now())
    race, own = roster.race, roster.seat_of(request.user)
    if race.aborted:
        return no_race(request, _("This race is off"), why_off(roster, own), 410, race)
    if race.has_result:
        context = result_context(roster, own) | {"plot": scores_plot(roster, own)}
        return render(request, "races/result.html", context)
    if race.home:
        return redirect(race.home)
    if own:
        return to_table(own)
    if roster.has_room and roster.may_join(request.user):
        return _invitation(request, roster)
    return screen(request, id=id, is_full=True)


def _invitation(
    request: HttpRequest, roster: Roster, refused: GuestNameForm | None = None
) -> HttpResponse:
    visitor, rules = player_of(request), roster.race.rules
    context = {"race": roster.race, "rules": rules, "seats": roster.seats, "host": roster.host}
    context["is_new"] = not visitor or is_new_to(visitor, rules)
    status = 400 if refused else 200
    return render(request, "races/invitation.html", context | {"name_form": refused}, status=status)


@require_POST
@offers_a_new_race
def join(request: HttpRequest, id: str) -> HttpResponse:
    if not (name := GuestNameForm(request)).is_valid():
        return _invitation(request, Roster.load(id, timezone.now()), name)
    seat = seating.join(id, name.save(), timezone.now())
    if "lesson" not in request.POST:
        return to_table(seat)
    seating.go_to_lesson(seat, timezone.now())
    back = {"next": reverse("races:game", args=[seat.game_id])}
    return redirect(reverse("lessons:lesson", args=[seat.race.variant], query=back))


@once
@require_POST
@offers_a_new_race
def arrange(request: HttpRequest, id: str, action: str) -> HttpResponse:
    """What a room's host may do with its seats."""
    host, now = request.user, timezone.now()
    if action == "computer":
        computers.add_to_room(id, host, posted(request, schemas.Level).level, now)
    elif action == "free":
        rooms.free_seat(id, host, posted(request, schemas.SeatNumber).seat, now)
    else:
        rooms.start_as_filled(id, host, now)
    return redirect("races:race", id)


@require_POST
@offers_a_new_race
def rematch(request: HttpRequest, id: str) -> HttpResponse:
    return to_table(rematches.rematch(id, player_for(request), timezone.now()))


@require_POST
@offers_a_new_race
def decline_rematch(request: HttpRequest, id: str) -> HttpResponse:
    rematches.decline(id, player_for(request), timezone.now())
    return redirect("races:race", id)
