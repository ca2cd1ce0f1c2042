"""A player's latest games, as their profile lists them."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, F, Func, OuterRef, QuerySet, Subquery

from games.play.models import Game
from games.races.models import Seat

RECENT_GAMES = 10


@dataclass(frozen=True)
class Recent:
    game: Game
    can_watch: bool  # Whether the visitor may.
    unranked: bool
    struck: bool
    place: int | None  # In a race that has a result.
    shares_place: bool
    rival: Seat | None  # The best placed. A tournament's round may have hundreds.
    other_rivals: int


def recent_games(games: QuerySet[Game], is_own: bool, now: datetime) -> list[Recent]:
    rivals = Seat.objects.filter(race=OuterRef("seat__race")).exclude(id=OuterRef("seat"))
    latest = list(
        games.select_related("deal")
        .annotate(ranked=F("attempt__ranked"), struck=F("attempt__struck"))
        .annotate(
            place=F("seat__rank"),
            shares_place=Exists(rivals.filter(rank=OuterRef("seat__rank"))),
            rival_id=Subquery(rivals.order_by("rank", "number").values("id")[:1]),
            rivals=Subquery(rivals.values(count=Func("id", function="count"))),
        )
        .order_by("-created_at")[:RECENT_GAMES]
    )
    ids = [game.rival_id for game in latest if game.rival_id]
    seats = Seat.objects.select_related("player", "recording__player").in_bulk(ids)
    return [
        Recent(
            game,
            can_watch=is_own or bool(game.deal and game.deal.is_open(now)),
            unranked=game.ranked is False,
            struck=bool(game.struck),
            place=game.place,
            shares_place=game.shares_place,
            rival=seats.get(game.rival_id),
            other_rivals=max(0, game.rivals - 1),
        )
        for game in latest
    ]
