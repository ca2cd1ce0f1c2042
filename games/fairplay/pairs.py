"""Finding pairs who trade rated wins. Friends race each other often, so that alone lists nobody."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from games.fairplay.models import TradingPair
from games.players.models import Player
from games.races.models import Seat

WINDOW = timedelta(days=7)
FEW_MOVES = 10  # A loser who made fewer gave the race away.
FEWEST_GIVEN = 5  # And at least half of the pair's races.
FEWEST_IN_TURN, SHARE_IN_TURN = 14, 0.9


class Duel(NamedTuple):
    """A rated race that had a winner."""

    race: str
    finished_at: datetime
    winner: str
    loser: str
    loser_moves: int


def _duels(seats: QuerySet[Seat]) -> Iterator[Duel]:
    """Oldest first."""
    losers = seats.filter(race__rated=True, rank=2, race__seats__rank=1)
    fields = "race", "race__finished_at", "race__seats__player", "player", "game__seq"
    return map(Duel._make, losers.order_by("race__finished_at").values_list(*fields).iterator())


def duels_of(pair: TradingPair) -> list[Duel]:
    both = pair.one_id, pair.other_id
    during = pair.first_race_at, pair.last_race_at
    seats = Seat.objects.filter(player__in=both, race__finished_at__range=during)
    return [duel for duel in _duels(seats) if duel.winner in both]


def reason_to_list(duels: list[Duel]) -> str:
    """For one pair's races, oldest first. Empty if there is none."""
    races = len(duels)
    given = sum(duel.loser_moves < FEW_MOVES for duel in duels)
    if given >= max(FEWEST_GIVEN, races / 2):
        return f"In {given} of {races} races, the loser made fewer than {FEW_MOVES} moves."
    turns = sum(last.winner != duel.winner for last, duel in pairwise(duels))
    if races >= FEWEST_IN_TURN and turns >= SHARE_IN_TURN * (races - 1):
        return f"They took turns to win: the winner changed {turns} times in {races} races."
    return ""


def list_trading_pairs() -> bool:
    """A job of the worker's. It does all that there is to do, so it returns False."""
    since = timezone.now() - WINDOW
    recent = Seat.objects.filter(race__finished_at__gt=since)
    by_pair = defaultdict(list)
    for duel in _duels(recent):
        by_pair[min(duel.winner, duel.loser), max(duel.winner, duel.loser)].append(duel)
    for (one, other), duels in by_pair.items():
        if len(duels) >= FEWEST_GIVEN:
            _list_if_trading(one, other, duels)
    return False


def _list_if_trading(one: str, other: str, duels: list[Duel]) -> None:
    entries = TradingPair.objects.filter(one=one, other=other)
    if judged := entries.filter(dismissed=True).order_by("last_race_at").last():
        duels = [duel for duel in duels if duel.finished_at > judged.last_race_at]
    if not (reason := reason_to_list(duels)):
        return
    if Player.objects.filter(id__in=[one, other], is_active=True, is_bot=False).count() < 2:
        return
    last = duels[-1].finished_at
    # An open entry keeps its evidence as that leaves the window, until there is a new race.
    if not entries.filter(last_race_at=last).exists():
        evidence = {"reason": reason, "first_race_at": duels[0].finished_at, "last_race_at": last}
        entries.update_or_create(one_id=one, other_id=other, dismissed=False, defaults=evidence)
