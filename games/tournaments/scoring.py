"""The arithmetic of points, cuts, ranks and trophies."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from games.tournaments.models import Entry

FINALISTS = 2
TROPHIES = 3

Order = tuple[float, float]  # Sorts best first.


def points_for(places: Sequence[int]) -> list[int]:
    """One for each racer placed strictly below, and one more."""
    in_order = sorted(places)
    return [len(places) - bisect_right(in_order, place) + 1 for place in places]


def how_many_stay(field: int, cuts_left: int) -> int:
    """Before ties, if each of the cuts that are left is to take the same share of its field."""
    if field <= FINALISTS:
        return field
    return int(field * (FINALISTS / field) ** (1 / cuts_left) + 0.5)


def order_of(entry: Entry, is_knockout: bool) -> Order:
    if is_knockout:
        return -entry.reached, entry.place or float("inf")
    return -entry.points, -entry.wins


def ranked(entries: Sequence[Entry], is_knockout: bool) -> list[tuple[int, Entry]]:
    """Best first, each with its rank. Those who tie share one, and stand as they joined."""
    best = sorted(entries, key=lambda each: (order_of(each, is_knockout), each.joined_at, each.id))
    orders = [order_of(entry, is_knockout) for entry in best]
    return [(bisect_left(orders, own) + 1, entry) for own, entry in zip(orders, best, strict=True)]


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
