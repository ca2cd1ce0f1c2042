"""A player's latest games, as their profile lists them."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, QuerySet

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
    rivals: list[Seat]

    @property
    def shares_place(self) -> bool:
        return any(rival.rank == self.place for rival in self.rivals)


def recent_games(games: QuerySet[Game], is_own: bool, now: datetime) -> list[Recent]:
    latest = list(
        games.select_related("deal")
        .annotate(ranked=F("attempt__ranked"), struck=F("attempt__struck"))
        .annotate(race_id=F("seat__race"), place=F("seat__rank"))
        .order_by("-created_at")[:RECENT_GAMES]
    )
    seats = (
        Seat.objects.filter(race__in=[game.race_id for game in latest])
        .select_related("player", "recording__player")
        .order_by("rank", "number")
    )
    return [
        Recent(
            game,
            can_watch=is_own or bool(game.deal and game.deal.is_open(now)),
            unranked=game.ranked is False,
            struck=bool(game.struck),
            place=game.place,
            rivals=[s for s in seats if s.race_id == game.race_id and s.game_id != game.id],
        )
        for game in latest
    ]
