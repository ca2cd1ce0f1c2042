"""Where a review estimates the chance of winning, and which moves it then judges.

An estimate costs too much to make at every move. So it takes a spread of positions, and halves the
steepest falls between them down to one move each.
"""

from collections.abc import Mapping
from itertools import pairwise

from games.cards.engine.moves import DEAL
from games.coach.trail import Bounds, Trail

SPREAD = 16  # Even steps along the game; half as many where each row dealt adds two.
MOST_CHANCES = 60
MOST_FALLS = 3
LEAST_FALL = 0.2


def is_fall(before: float, after: float) -> bool:
    """Whether one chance is clearly below another. Half as much will do where it halves."""
    return round(before - after, 2) >= (LEAST_FALL / 2 if before >= 2 * after else LEAST_FALL)


def next_to_estimate(trail: Trail, chances: Mapping[int, float], bounds: Bounds) -> int | None:
    wanted = _spread(trail)
    if bounds.losing is not None:
        wanted += [bounds.losing, bounds.losing + 1]
    if len(chances) < MOST_CHANCES:
        wanted += [(start + end) // 2 for start, end in _falls(chances, bounds)]
    return next((depth for depth in wanted if depth not in chances), None)


def to_judge(chances: Mapping[int, float], bounds: Bounds) -> list[int]:
    """The depths from which a move was made that lost the game, or much of its chance."""
    depths = {start for start, end in _falls(chances, bounds) if end == start + 1}
    return sorted(depths if bounds.losing is None else depths | {bounds.losing})


def _spread(trail: Trail) -> list[int]:
    rows = []
    if trail.position(0).rules.deals_rows:
        rows = [depth for depth in range(trail.end) if trail.move(depth) == DEAL]
    steps = SPREAD // 2 if len(rows) > 2 else SPREAD
    even = (trail.end * step // steps for step in range(steps + 1))
    return sorted({*even, *rows, *(depth + 1 for depth in rows)})


def _falls(chances: Mapping[int, float], bounds: Bounds) -> list[tuple[int, int]]:
    """The steepest, between neighbouring estimates. Once the game is lost, none matters."""
    falls = [
        (start, end)
        for start, end in pairwise(sorted(chances))
        if is_fall(chances[start], chances[end]) and (bounds.lost is None or start < bounds.lost)
    ]
    return sorted(falls, key=lambda span: chances[span[1]] - chances[span[0]])[:MOST_FALLS]
