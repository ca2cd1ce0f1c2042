"""A figure over time, as the parts of templates/progress/plot.html."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil
from typing import NamedTuple

from django.utils.dateformat import format as format_date

from games.cards.engine.rules import Rules
from games.players.models import Player
from games.progress.models import MonthTotal
from games.web import rows
from games.web.templatetags.formats import clock

MONTHS = 24  # The latest in which the game was played.


@dataclass(frozen=True)
class Plot:
    title: str
    caption: str  # Says in words what the line shows.
    high: str  # The labels of the two axes' ends.
    low: str
    start: str
    end: str
    places: list[tuple[str, str]]  # In hundredths, from the top left.
    has_dots: bool = True
    level: str = ""  # How far down a dashed line is, if it has one.

    @property
    def points(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.places)


class MonthFigures(NamedTuple):
    month: date
    played: int
    won: int
    share: int  # Of a hundred.
    ms: int | None  # These three are means, and None without a win that is timed.
    of_par: int | None  # Of a hundred.
    moves: int | None


def months_of(player: Player, rules: Rules) -> list[MonthFigures]:
    """Oldest first."""
    latest = f"player_id = %s AND variant = %s ORDER BY month DESC LIMIT {MONTHS}"
    return [
        MonthFigures(
            total.month,
            total.played,
            total.won,
            share=round(100 * total.won / total.played),
            ms=total.ms // total.timed if total.timed else None,
            of_par=round(100 * total.ms_with_par / total.par_ms) if total.par_ms else None,
            moves=round(total.moves / total.timed) if total.timed else None,
        )
        for total in reversed(rows.select(MonthTotal, latest, player.id, rules.id))
    ]


def month_plots(months: Sequence[MonthFigures]) -> list[Plot]:
    """Those that have anything to show."""

    def values(name: str) -> dict[date, int]:
        return {m.month: value for m in months if (value := getattr(m, name)) is not None}

    percent = "{}%".format
    plots = (
        _by_month("Share won", values("share"), percent, step=100),
        _by_month("Time to win", values("ms"), clock, step=60_000),
        _by_month("Time against par", values("of_par"), percent, step=150, level=100),
        _by_month("Moves to win", values("moves"), str, step=50),
    )
    return [plot for plot in plots if plot]


def _by_month(
    title: str, values: Mapping[date, int], text: Callable[[int], str], step: int, level: int = 0
) -> Plot | None:
    """It runs from nothing to a multiple of `step`, with a dashed line at `level`."""
    if not values:
        return None
    high = step * max(1, ceil(max(values.values()) / step))
    first, last = min(values), max(values)
    start, end = format_date(first, "M Y"), format_date(last, "M Y")
    caption = f"{text(values[last])} in {end}"
    if first != last:
        caption = f"From {text(values[first])} in {start} to {caption}"
    places = _places({12 * m.year + m.month: value for m, value in values.items()}, 0, high)
    ends = (start, end) if first != last else ("", "")
    down = f"{100 * (high - level) / high:.1f}" if level else ""
    return Plot(title, caption, text(high), text(0), *ends, places, level=down)


def rating_plot(rules: Rules, ratings: Sequence[int]) -> Plot:
    """From a rating before a run of races, and after each of them."""
    low, high, races = (min(ratings) - 1) // 50 * 50, max(ratings) // 50 * 50 + 50, len(ratings) - 1
    caption = f"From {ratings[0]} to {ratings[-1]} in {races} rated race{'s' * (races > 1)}"
    places = _places(dict(enumerate(ratings)), low, high)
    return Plot(f"{rules.name} rating", caption, str(high), str(low), "", "", places, False)


def _places(values: Mapping[int, int], low: int, high: int) -> list[tuple[str, str]]:
    first, span = min(values), max(values) - min(values)
    return [
        (
            f"{100 * (step - first) / span if span else 50:.1f}",
            f"{100 * (high - value) / (high - low):.1f}",
        )
        for step, value in values.items()
    ]
