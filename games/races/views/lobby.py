"""The ways into a race."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from games.cards.engine.rules import HEADLINE, VARIANTS, Rules
from games.lessons.offer import lesson_offer
from games.lessons.services import is_new_to
from games.play.favourites import favourites_of
from games.players.credentials import player_of
from games.players.models import Player
from games.players.services import player_for
from games.races import listings, schemas
from games.races.events import queue_lengths
from games.races.services import computers, ghosts, rooms, seating
from games.races.views.forms import offers_a_new_race, posted, to_table
from games.web.families import grouped, paired
from games.web.limits.services import address_of
from games.web.refusals import Conflict, NotFound, game_named
from games.web.repeats import once

FEATURED = 2  # Favourites, before the headline games.
# Where else a code that is no room's may lead. Each is given it as typed, and gives a URL or None.
other_codes: list[Callable[[str], str | None]] = []
NO_SUCH_CODE = gettext_lazy(
    "No room has that code, nor any tournament that is open. Check each sign of it."
)


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    return render(request, "races/lobby.html", _lobby(request))


def _lobby(request: HttpRequest) -> dict[str, object]:
    player = request.user if isinstance(request.user, Player) else None
    ratings = {rating.variant: rating for rating in player.ratings.all()} if player else {}
    waiting = queue_lengths(but=player.id if player else None)
    favourites = favourites_of(player)
    featured = dict.fromkeys([*favourites[:FEATURED], *HEADLINE])
    others = grouped(among=[rules for rules in VARIANTS.values() if rules not in featured])

    def facts_of(rules: Rules) -> dict[str, object]:
        return {"waiting": waiting.get(rules.id), "rating": ratings.get(rules.id)}

    return {
        "featured": [(rules, facts_of(rules)) for rules in featured],
        "others": paired(others, facts_of),
        "groups": grouped(favourites),
        "sizes": range(2, rooms.MOST_SEATS + 1),
        "limits": (2, 3, 5, 10, 15, 20, 30, rooms.MOST_MINUTES),
        "on_show": listings.race_on_show(),
        "recent": player and listings.recent_seats(player),
        "challenges": player and listings.recent_challenges(player),
    }


@once
@require_POST
def open_room(request: HttpRequest) -> HttpResponse:
    terms = posted(request, schemas.RoomTerms)
    host, rules, now = player_for(request), VARIANTS[terms.variant], timezone.now()
    choices = terms.seats, terms.minutes, terms.undo, terms.show_cards
    return to_table(rooms.open_room(host, rules, now, *choices))


@require_POST
@offers_a_new_race
def find_room(request: HttpRequest) -> HttpResponse:
    """A room that has no seat left opens at its own page, to be watched or to show its result."""
    now, code = timezone.now(), request.POST.get("code", "")
    try:
        race = rooms.find_room(code, address_of(request), now)
    except NotFound as refusal:
        for find in other_codes:
            if url := find(code):
                return redirect(url)
        context = _lobby(request) | {"code": code, "code_error": NO_SUCH_CODE}
        return render(request, "races/lobby.html", context, status=refusal.status)
    visitor = player_of(request)
    if race.show_cards or not visitor or is_new_to(visitor, race.rules):
        return redirect(race)  # Its invitation has something to tell them first.
    try:
        return to_table(seating.join(race.id, player_for(request), now))
    except Conflict:
        return redirect(race)


@require_POST
def quick(request: HttpRequest) -> HttpResponse:
    variant = posted(request, schemas.OfGame).variant
    player_for(request)  # A socket cannot make a guest, so the visitor becomes one here.
    return redirect("races:queue", variant)


@require_safe
def queue(request: HttpRequest, variant: str) -> HttpResponse:
    if offer := lesson_offer(request, game_named(variant)):
        return offer
    rules = game_named(variant)
    page = render(request, "races/queue.html", {"rules": rules, "is_queue": True})
    if request.user.is_authenticated:  # searching.js renews it, but they may leave before it runs.
        page.set_cookie("searching", rules.id, max_age=120, samesite="Lax")
    return page


@once
@require_POST
def race_computer(request: HttpRequest) -> HttpResponse:
    terms = posted(request, schemas.ComputerTerms)
    rules, now = VARIANTS[terms.variant], timezone.now()
    return to_table(computers.race_computer(player_for(request), rules, terms.level, now))


@once
@require_POST
@offers_a_new_race
def race_recording(request: HttpRequest) -> HttpResponse:
    rules = VARIANTS[posted(request, schemas.OfGame).variant]
    return to_table(ghosts.race_recording(player_for(request), rules, timezone.now()))
