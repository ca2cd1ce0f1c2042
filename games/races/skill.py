"""The arithmetic of ratings and of pairing by them. benchmarks/ratings.py measures both."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

START = 1500
SETTLED_SIGMA = 210
WINDOW = 100
WIDENING = 50  # Points a second.

_model = PlackettLuce(mu=START, sigma=300, beta=150, tau=10)


class Skill(NamedTuple):
    mu: float = _model.mu
    sigma: float = _model.sigma

    @property
    def value(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.sigma > SETTLED_SIGMA


def after_race(skills: Sequence[Skill], ranks: Sequence[int], repeats: int = 0) -> list[Skill]:
    """After so many recent `repeats` of this result, it counts a half, a third, and so on."""
    teams = [[_model.rating(*skill)] for skill in skills]
    rated = _model.rate(teams, ranks=[float(rank) for rank in ranks])
    share = 1 / (1 + repeats)
    return [
        Skill(mu + share * (after.mu - mu), sigma + share * (after.sigma - sigma))
        for (mu, sigma), (after,) in zip(skills, rated, strict=True)
    ]


def pairs(
    waiting: Sequence[tuple[int, float]], may_meet: Callable[[int, int], bool] = lambda a, b: True
) -> list[tuple[int, int]]:
    """Who races whom, by index, given each one's rating and seconds waited. Closest go first."""
    ladder = sorted(range(len(waiting)), key=lambda index: waiting[index][0])
    neighbours = []
    for step, a in enumerate(ladder, 1):
        if (b := next((b for b in ladder[step:] if may_meet(a, b)), None)) is not None:
            neighbours.append((waiting[b][0] - waiting[a][0], a, b))
    paired: set[int] = set()
    found = []
    for gap, a, b in sorted(neighbours):
        window = WINDOW + WIDENING * max(waiting[a][1], waiting[b][1])
        if gap <= window and not paired & {a, b}:
            paired |= {a, b}
            found.append((a, b))
    return found
