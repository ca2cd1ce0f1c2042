"""A race as spectators see it, and what any big screen shows of a race."""

from dataclasses import asdict
from functools import lru_cache

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.play.replays.recording import record
from games.races.models import Race
from games.races.order import Standing
from games.races.podium import Finisher, podium_of
from games.races.roster import Roster
from games.races.runs import key_of, run_of, timed_moves
from games.races.services.rematches import latest_result, tally
from games.races.views.forms import offers_a_new_race
from games.web.links import link_to
from games.web.templatetags.formats import clock
from games.web.templatetags.scores import as_score, scoring


@require_safe
@never_cache
@offers_a_new_race
def screen(request: HttpRequest, id: str, is_full: bool = False) -> HttpResponse:
    """It begins at the series' latest result, and its script follows on from there."""
    race = latest_result(id)
    if race.aborted or race.home:
        return redirect(race)
    context: dict[str, object] = {"race": race, "rules": race.rules, "is_full": is_full}
    if race.has_result:
        context |= _result(Roster.load(race.id, timezone.now()))
    elif race.code and not is_full:
        context["way_in"] = way_in(request, race.get_absolute_url(), race.code, "races:lobby")
    return render(request, "races/screen.html", context)


def _result(roster: Roster) -> dict[str, object]:
    race, wins = roster.race, tally(roster.race)
    finishers = (
        Finisher(seat.rank or 0, seat.name, "", _reached(race, standing))
        for seat, standing in roster.ranked
    )
    so_far = [(seat.name, n) for seat in roster.seats if (n := wins[seat.player_id or seat.level])]
    return {
        "podium": podium_of(finishers),
        "winner": winner_of(roster, roster.ranked[0][0].number),
        "wins": race.previous_id and sorted(so_far, key=lambda each: -each[1]),
    }


def _reached(race: Race, standing: Standing) -> str:
    won = standing.score == race.rules.cards
    return clock(standing.score_ms) if won else as_score(standing.score, race.rules)


def way_in(request: HttpRequest, path: str, code: str, code_page: str) -> dict[str, str]:
    """How others reach a page. `code_page` names a route that has the box for codes."""
    link = link_to(request, path)
    return {
        "link": link,
        "qr": _qr_code(link),
        "code": code,
        "code_page": link_to(request, reverse(code_page)).partition("://")[2],
    }


@lru_cache(maxsize=64)  # A whole field asks for the same one after each round.
def _qr_code(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(light="#fff", border=3, omitsize=True)


def winner_of(roster: Roster, number: int) -> dict[str, object] | None:
    """For races/winner.html. None until the race has finished, or if its winner made no move."""
    race, seat = roster.race, next((each for each in roster.seats if each.number == number), None)
    if not race.has_result or not race.deal or not seat:
        return None
    if not (log := timed_moves(race.deal, key_of(race, seat))):
        return None
    best = run_of(race, seat).standings[-1]
    cards = f"{best.score} cards {scoring(race.rules)}"
    feat = "every card up" if best.score == race.rules.cards else cards
    replay = record(race.deal.position, [move for move, _ in log])
    return {
        "name": seat.name,
        "feat": f"First, with {feat} in {clock(best.score_ms)}",
        "setup": {"rules": asdict(race.rules), "replay": replay.model_dump()},
    }
