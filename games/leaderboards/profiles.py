"""What anyone may see of a player."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Count, Exists, Min, OuterRef, Q, QuerySet

from games.daily.streaks import Streak, streak_of
from games.engine.rules import VARIANTS, Rules
from games.leaderboards.entries import results_of
from games.leaderboards.recent import Recent, recent_games
from games.play.models import Game
from games.players.models import Player
from games.races.models import Race, Rating, Seat
from games.web.refusals import NotFound

CHARTED_RACES = 50

_ALL_UP = reduce(or_, (Q(variant=rules.id, score=rules.cards) for rules in VARIANTS.values()))
_OTHER_WINNERS = Seat.objects.filter(race=OuterRef("seat__race"), rank=1).exclude(
    id=OuterRef("seat")
)
_WON = _ALL_UP | (Q(seat__rank=1) & ~Exists(_OTHER_WINNERS))
_CARDS_KNOWN = Q(cards_known=True) | Q(attempt__ranked=False)
_WITHHELD = Q(held=True) | Q(attempt__struck=True)
# Practice, recordings and races against the computer may be on open deals,
# whose solution the player may have seen.
_COMPUTERS = Seat.objects.filter(race=OuterRef("seat__race"), level__isnull=False)
_CONTESTED = (
    Q(attempt__ranked=True)
    | Q(seat__race__kind__in=[Race.Kind.QUICK, Race.Kind.ROOM, Race.Kind.ROUND])
    | (Q(seat__race__kind=Race.Kind.PACER) & ~Exists(_COMPUTERS))
)


@dataclass(frozen=True)
class Tally:
    """A player at one of the ten games."""

    rules: Rules
    played: int
    won: int
    best_ms: int | None
    rating: Rating | None


@dataclass(frozen=True)
class Record:
    """The visitor's, against the player."""

    won: int
    tied: int
    lost: int


@dataclass(frozen=True)
class Graph:
    """A rating before a run of races, and after each of them."""

    ratings: list[int]

    @property
    def low(self) -> int:
        return (min(self.ratings) - 1) // 50 * 50

    @property
    def high(self) -> int:
        return max(self.ratings) // 50 * 50 + 50

    @property
    def points(self) -> str:
        """For an SVG that is 100 wide and 100 high."""
        across, down = 100 / (len(self.ratings) - 1), 100 / (self.high - self.low)
        places = enumerate(self.ratings)
        return " ".join(
            f"{n * across:.1f},{(self.high - rating) * down:.1f}" for n, rating in places
        )


@dataclass(frozen=True)
class Profile:
    player: Player
    tallies: list[Tally]
    streak: Streak
    graphs: list[tuple[Rules, Graph]]
    recent: list[Recent]
    records: dict[str, Record]  # Empty unless the visitor is somebody else.

    @property
    def played(self) -> int:
        return sum(tally.played for tally in self.tallies)

    @property
    def won(self) -> int:
        return sum(tally.won for tally in self.tallies)


def profile_of(id: str, visitor: Player | None, now: datetime) -> Profile:
    """A guest's, or a hidden player's, is open to that player alone.

    So is a result that is held or struck off, which counts only for the streak that they see.
    """
    is_own = visitor is not None and visitor.id == id
    others = Player.objects.filter(is_guest=False, is_hidden=False, is_active=True)
    player = visitor if is_own else others.filter(id=id).first()
    if not player:
        raise NotFound("There is no public profile at this link.")
    games = player.games.filter(ended_at__isnull=False, seq__gt=0)
    public = games.exclude(_WITHHELD)
    return Profile(
        player,
        _tallies(player, public.exclude(_CARDS_KNOWN)),
        streak_of(player, now, public=not is_own),
        _graphs(player),
        recent_games(games if is_own else public, is_own, now),
        _records(visitor, player) if visitor and not is_own else {},
    )


def _tallies(player: Player, games: QuerySet[Game]) -> list[Tally]:
    ratings = {rating.variant: rating for rating in player.ratings.all()}
    totals = games.values_list("variant").annotate(
        played=Count("id"),
        wins=Count("id", filter=_WON),
        best=Min("score_ms", filter=_ALL_UP & _CONTESTED),
    )
    tallies = {
        variant: Tally(VARIANTS[variant], played, won, best, ratings.get(variant))
        for variant, played, won, best in totals
    }
    return [tallies[variant] for variant in VARIANTS if variant in tallies]


def _graphs(player: Player) -> list[tuple[Rules, Graph]]:
    seats = player.seats.filter(rating_after__isnull=False).order_by("race__finished_at")
    lines: dict[str, list[Any]] = {}
    for variant, before, after in seats.values_list(
        "race__variant", "rating_before", "rating_after"
    ):
        lines.setdefault(variant, [before]).append(after)
    return [(VARIANTS[id], Graph(line[-1 - CHARTED_RACES :])) for id, line in lines.items()]


def _records(visitor: Player, player: Player) -> dict[str, Record]:
    ranked = Seat.objects.filter(rank__isnull=False).exclude(game__held=True)
    races = [
        dict(ranked.filter(player=who).values_list("race", "rank")) for who in (visitor, player)
    ]
    results = results_of([visitor.id, player.id])
    dailies = [
        {(r.variant, r.day): (-r.score, r.ms, r.moves) for r in results[who.id]}
        for who in (visitor, player)
    ]
    return {"Races": _record(*races), "Dailies": _record(*dailies)}


def _record(mine: Mapping[Any, Any], theirs: Mapping[Any, Any]) -> Record:
    """From two players' places, of which the least is best, in whatever both took part in."""
    pairs = [(mine[met], theirs[met]) for met in mine.keys() & theirs.keys()]
    won, lost = sum(a < b for a, b in pairs), sum(a > b for a, b in pairs)
    return Record(won, len(pairs) - won - lost, lost)
