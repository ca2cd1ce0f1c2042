"""A player's figures over time, as templates/web/plot.html takes them."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from math import ceil
from typing import NamedTuple

from django.utils.dateformat import format as format_date

from games.cards.engine.rules import Rules
from games.players.models import Player
from games.progress.models import MonthTotal
from games.web.templatetags.formats import clock

MONTHS = 24  # The latest in which the game was played.

Plot = dict[str, object]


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
    latest = MonthTotal.objects.filter(player=player, variant=rules.id).order_by("-month")[:MONTHS]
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
        for total in reversed(latest)
    ]


def month_plots(months: Sequence[MonthFigures]) -> dict[str, Plot]:
    """By title, those that have anything to show."""
    percent = "{}%".format
    kinds: list[tuple[str, str, Callable[[int], str], int, dict[int, str]]] = [
        ("Share won", "share", percent, 100, {}),
        ("Time to win", "ms", clock, 60_000, {}),
        ("Time against par", "of_par", percent, 150, {100: "par"}),
        ("Moves to win", "moves", str, 50, {}),
    ]
    return {
        title: _by_month(values, text, step, ticks)
        for title, name, text, step, ticks in kinds
        if (values := {m.month: n for m in months if (n := getattr(m, name)) is not None})
    }


def _by_month(
    values: Mapping[date, int], text: Callable[[int], str], step: int, ticks: dict[int, str]
) -> Plot:
    """It runs from nothing to a multiple of `step`."""
    high = step * max(1, ceil(max(values.values()) / step))
    x = {month: 12 * month.year + month.month for month in values}
    ends = {month: format_date(month, "M Y") for month in (min(values), max(values))}
    course = " to ".join(f"{text(values[month])} in {name}" for month, name in ends.items())
    labels = [(x[month], name) for month, name in ends.items()]
    return {
        "label": f"From {course}" if len(ends) > 1 else course,
        "x": {"min": labels[0][0], "max": labels[-1][0], "ticks": labels},
        "y": {"max": high, "ticks": [(0, text(0)), *ticks.items(), (high, text(high))]},
        "curves": [{"points": [(x[month], value) for month, value in values.items()]}],
        "marks": [{"x": x[month], "y": value} for month, value in values.items()],
    }


def rating_plot(ratings: Sequence[int]) -> Plot:
    """From a rating before a run of races, and after each of them."""
    low, high, races = (min(ratings) - 1) // 50 * 50, max(ratings) // 50 * 50 + 50, len(ratings) - 1
    return {
        "label": f"From {ratings[0]} to {ratings[-1]} in {races} rated race{'s' * (races > 1)}",
        "x": {"max": races},
        "y": {"min": low, "max": high, "ticks": [(low, str(low)), (high, str(high))]},
        "curves": [{"points": [*enumerate(ratings)]}],
    }
