"""Everyone's score over time, as the parts of an SVG."""

from collections.abc import Sequence
from typing import NamedTuple

from games.races.runs import Run

# The plotting area, inside the viewBox of templates/races/plot.html.
LEFT, RIGHT, TOP, BOTTOM = 28, 344, 10, 170
_STEPS_S = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900)


class Line(NamedTuple):
    path: str
    x: float  # Where it ends.
    y: float


class Plot(NamedTuple):
    lines: list[Line]
    times: list[tuple[int, float]]  # Each tick's value and place.
    scores: list[tuple[int, float]]


def plot(runs: Sequence[Run], cards: int) -> Plot:
    span = max([1000, *(run.times[-1] for run in runs)])

    def x(ms: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * ms / span, 1)

    def y(score: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * score / cards, 1)

    def line(run: Run) -> Line:
        rises = sorted({(standing.score, standing.score_ms) for standing in run.standings})
        steps = "".join(f"H{x(ms)}V{y(score)}" for score, ms in rises)
        end = x(run.times[-1])
        return Line(f"M{LEFT} {y(rises[0][0])}{steps}H{end}", end, y(rises[-1][0]))

    step = 1000 * next(seconds for seconds in _STEPS_S if span <= seconds * 5000)
    return Plot(
        [line(run) for run in runs],
        [(ms, x(ms)) for ms in range(0, span + 1, step)],
        [(score, y(score)) for score in range(0, cards + 1, cards // 4)],
    )
