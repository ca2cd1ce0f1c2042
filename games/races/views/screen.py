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
from games.play.replays.services import refuse_unmarked_help
from games.players.credentials import player_of
from games.players.models import Player
from games.races.models import Race, reaction_words
from games.races.order import Standing
from games.races.podium import Finisher, podium_of
from games.races.roster import Roster
from games.races.runs import key_of, run_of, timed_moves
from games.races.services.rematches import latest_result
from games.races.views.forms import offers_a_new_race
from games.races.views.plots import colours_of, scores_plot
from games.races.views.results import result_context
from games.web.languages import ordinal
from games.web.links import link_to
from games.web.refusals import Refusal
from games.web.templatetags.formats import clock
from games.web.templatetags.scores import as_score


@require_safe
@never_cache
@offers_a_new_race
def screen(request: HttpRequest, id: str, is_full: bool = False) -> HttpResponse:
    """It begins at the series' latest result, and its script follows on from there."""
    race = latest_result(id)
    if race.aborted or race.home:
        return redirect(race)
    roster = Roster.load(race.id, timezone.now())
    race = roster.race
    context = {
        "race": race,
        "rules": race.rules,
        "is_full": is_full,
        "reactions": reaction_words(),
        "setup": asdict(race.rules),
        "plot": scores_plot(roster),
    }
    if race.has_result:
        context |= result_context(roster, None) | _result(roster, player_of(request))
    elif race.code and not is_full:
        context["way_in"] = way_in(request, race.get_absolute_url(), race.code, "races:lobby")
    return render(request, "races/screen.html", context)


def _result(roster: Roster, viewer: Player | None) -> dict[str, object]:
    race, shown = roster.race, [seat for seat, _ in roster.ranked]
    finishers = (
        Finisher(seat.rank or 0, seat.name, "", _reached(race, standing))
        for seat, standing in roster.ranked
    )
    try:
        if roster.computers and race.deal:
            refuse_unmarked_help(race.deal, viewer, roster.now)
    except Refusal:  # The computer's moves may show how to win a game that they have open.
        shown = [seat for seat in shown if not seat.level]
    replays = [winner_of(roster, seat.number) for seat in shown[:2]]
    return {"podium": podium_of(finishers), "replays": replays}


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
    """For races/winner.html. None until the race has finished, or if that racer made no move."""
    race, seat = roster.race, next((each for each in roster.seats if each.number == number), None)
    if not race.has_result or not race.deal or not seat:
        return None
    if not (log := timed_moves(race.deal, key_of(race, seat))):
        return None
    best = run_of(race, seat).standings[-1]
    replay = record(race.deal.position, [move for move, _ in log]).model_dump()
    replay["times_ms"] = [at_ms for _, at_ms in log]
    return {
        "name": seat.name,
        "feat": f"{ordinal(seat.rank or 1)} · {_reached(race, best)}",
        "colour": colours_of(roster, seat)[seat],
        "setup": {"rules": asdict(race.rules), "replay": replay},
    }
