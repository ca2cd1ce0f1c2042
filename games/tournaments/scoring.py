"""The arithmetic of points, cuts, ranks and trophies."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import inf
from typing import Any, TypeVar

FINALISTS = 2
TROPHIES = 3

Order = tuple[float, ...]  # Sorts best first.


# An Entry, or a named tuple of its fields.
T = TypeVar("T", bound=Any)


def points_for(places: Sequence[int]) -> list[int]:
    """One for each racer placed strictly below, and one more."""
    in_order = sorted(places)
    return [len(places) - bisect_right(in_order, place) + 1 for place in places]


def how_many_stay(field: int, cuts_left: int) -> int:
    """Before ties, if each of the cuts that are left is to take the same share of its field."""
    if field <= FINALISTS:
        return field
    return int(field * (FINALISTS / field) ** (1 / cuts_left) + 0.5)


def _order_of(entry: Any, is_knockout: bool) -> Order:
    if is_knockout:
        return -entry.reached, entry.is_out, entry.place or inf
    return -entry.points, -entry.wins


def ranked(entries: Sequence[T], is_knockout: bool) -> list[tuple[int, T]]:
    """Best first, each with its rank. Those who tie share one, and keep their order."""
    best = sorted((_order_of(entry, is_knockout), index) for index, entry in enumerate(entries))
    orders = [order for order, _ in best]
    return [(bisect_left(orders, order) + 1, entries[index]) for order, index in best]


def trophies(entries: Sequence[T], is_knockout: bool) -> list[tuple[int, T]]:
    """The podium: the first three ranks, of those who scored. One who was alone beat nobody."""
    podium = [(rank, entry) for rank, entry in ranked(entries, is_knockout) if rank <= TROPHIES]
    was_contested = sum(entry.points > 0 for entry in entries) > 1
    return [(rank, entry) for rank, entry in podium if entry.points and was_contested]
