from collections.abc import Callable
from datetime import datetime
from math import ceil
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from ninja import Router
from pydantic import PositiveInt

from games.cards.engine.rules import VARIANTS
from games.leaderboards.leagues.services import roster_for
from games.players.credentials import PlayerRequest, player_of
from games.players.models import Player
from games.tournaments import schemas
from games.tournaments.listings import listed_tournaments
from games.tournaments.models import Tournament
from games.tournaments.schemas import TournamentSummary
from games.tournaments.services import codes, entering, hosting
from games.tournaments.standings import Standings
from games.web.limits.services import address_of
from games.web.links import link_to
from games.web.schemas import answers

PAGE = 100

router = Router(tags=["tournaments"])
Answer = dict[str, Any]


def _link(request: HttpRequest, tournament: Tournament) -> Answer:
    url = link_to(request, tournament.get_absolute_url())
    return {"id": tournament.id, "url": url, "code": tournament.code}


def _listed(request: HttpRequest, tournament: Tournament) -> Answer:
    facts = "status", "variant", "format", "round", "rounds", "minutes", "starts_at", "count"
    more = {"name": tournament.title, "bots": tournament.allows_bots}
    return _link(request, tournament) | {fact: getattr(tournament, fact) for fact in facts} | more


def _summary(request: HttpRequest, id: str, viewer: Player | None, page: int = 1) -> Answer:
    standings = Standings.load(id)
    return {
        **_link(request, standings.tournament),
        **standings.summary(timezone.now(), viewer.id if viewer else None),
        "bots": standings.tournament.allows_bots,
        "page": page,
        "pages": max(ceil(len(standings.entries) / PAGE), 1),
        "players": standings.rows[(page - 1) * PAGE : page * PAGE],
    }


@router.post("/tournaments", response=answers(schemas.TournamentLink))
def open_tournament(request: PlayerRequest, terms: schemas.TournamentTerms) -> Answer:
    """Opens a tournament. The caller is its host, and has not joined."""
    tournament = hosting.open_tournament(
        request.auth,
        VARIANTS[terms.variant],
        timezone.now(),
        league=roster_for(request.auth, terms.league).league if terms.league else None,
        allows_bots=terms.bots,
        **terms.dict(exclude={"variant", "league", "bots"}),
    )
    return _link(request, tournament)


@router.get("/tournaments", auth=None, response=answers(schemas.TournamentList))
def list_tournaments(request: HttpRequest) -> Answer:
    """The listed tournaments that have not finished, the soonest first."""
    found = listed_tournaments(timezone.now())[:PAGE]
    return {"tournaments": [_listed(request, tournament) for tournament in found]}


@router.post("/tournaments/join", response=answers(TournamentSummary))
def join_tournament_by_code(request: PlayerRequest, typed: schemas.TournamentCode) -> Answer:
    """Joins the tournament that has this code."""
    tournament = codes.find_by_code(typed.code, address_of(request), timezone.now())
    entering.join(tournament.id, request.auth, timezone.now())
    return _summary(request, tournament.id, request.auth)


@router.get("/tournaments/{slug:id}", auth=None, response=answers(TournamentSummary))
def show_tournament(request: HttpRequest, id: str, page: PositiveInt = 1) -> Answer:
    """How a tournament stands, best first."""
    return _summary(request, id, player_of(request), page)


def _add_action(name: str, act: Callable[[str, Player, datetime], object], about: str) -> None:
    def view(request: PlayerRequest, id: str) -> Answer:
        act(id, request.auth, timezone.now())
        return _summary(request, id, request.auth)

    view.__name__, view.__doc__ = f"{name}_tournament", about
    router.post(f"/tournaments/{{slug:id}}/{name}", response=answers(TournamentSummary))(view)


_add_action("join", entering.join, "Joins. To be dealt in, hold the tournament's socket open.")
_add_action("leave", entering.leave, "Leaves. The caller's points stand, and they may join again.")
_add_action("start", hosting.start, "For its host: deals the first round to those who are present.")
_add_action("pause", hosting.pause, "For its host: holds back the next round.")
_add_action("resume", hosting.resume, "For its host: ends a pause.")
_add_action("end", hosting.end, "For its host: finishes it. A round in play counts as it stands.")


@router.post("/tournaments/{slug:id}/remove", response=answers(TournamentSummary))
def remove_entry(request: PlayerRequest, id: str, which: schemas.EntryId) -> Answer:
    """For its host: takes a player out for good."""
    hosting.remove(id, request.auth, which.entry, timezone.now())
    return _summary(request, id, request.auth)
