"""The first three places, as a page shows them."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

PLACES = 3


class Finisher(NamedTuple):
    place: int
    name: str
    label: str  # Such as "guest".
    figure: str  # What earned the place.


class Step(NamedTuple):
    place: int
    finishers: list[Finisher]


def podium_of(finishers: Iterable[Finisher]) -> list[Step]:
    """Of finishers who come best first. Those who tie share a step."""
    placed = groupby(finishers, key=lambda finisher: finisher.place)
    return [Step(place, list(tied)) for place, tied in placed if place <= PLACES]
