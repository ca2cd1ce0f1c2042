"""The arithmetic of points, cuts, ranks and trophies."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import inf
from typing import Protocol, TypeVar

from games.tournaments.models import Entry

FINALISTS = 2
TROPHIES = 3

Order = tuple[float, float]  # Sorts best first.


class Tally(Protocol):
    """What an entry is ranked by."""

    @property
    def points(self) -> int: ...
    @property
    def wins(self) -> int: ...
    @property
    def reached(self) -> int: ...
    @property
    def place(self) -> int | None: ...


T = TypeVar("T", bound=Tally)


def points_for(places: Sequence[int]) -> list[int]:
    """One for each racer placed strictly below, and one more."""
    in_order = sorted(places)
    return [len(places) - bisect_right(in_order, place) + 1 for place in places]


def how_many_stay(field: int, cuts_left: int) -> int:
    """Before ties, if each of the cuts that are left is to take the same share of its field."""
    if field <= FINALISTS:
        return field
    return int(field * (FINALISTS / field) ** (1 / cuts_left) + 0.5)


def _order_of(entry: Tally, is_knockout: bool) -> Order:
    if is_knockout:
        return -entry.reached, entry.place or inf
    return -entry.points, -entry.wins


def ranked(entries: Sequence[T], is_knockout: bool) -> list[tuple[int, T]]:
    """Best first, each with its rank. Those who tie share one, and keep their order."""
    best = sorted((_order_of(entry, is_knockout), index) for index, entry in enumerate(entries))
    orders = [order for order, _ in best]
    return [(bisect_left(orders, order) + 1, entries[index]) for order, index in best]


def trophies(entries: Sequence[Entry], is_knockout: bool) -> list[tuple[int, Entry]]:
    """The first three places among the players who scored. Computer rivals take none.

    A lone player has beaten nobody, unless they came ahead of every computer rival.
    """
    scorers = [entry for entry in entries if entry.points]
    players = [entry for entry in scorers if entry.player_id]
    if len(players) == 1:
        leaders = [entry for rank, entry in ranked(scorers, is_knockout) if rank == 1]
        if len(scorers) == 1 or leaders != players:
            return []
    return [(rank, entry) for rank, entry in ranked(players, is_knockout) if rank <= TROPHIES]
