"""A player's figures over time, as templates/web/plot.html takes them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import date
from functools import reduce
from math import ceil
from operator import or_

from django.db.models import Q
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext, ngettext

from games.cards.engine.rules import Rules
from games.daily.days import DAY, start_of
from games.players.models import Player
from games.progress.models import MonthTotal, Summary
from games.web.calendars import month_around
from games.web.templatetags.formats import clock

MONTHS = 24  # The latest in which the game was played.

Plot = dict[str, object]


def months_of(player: Player, rules: Rules) -> list[MonthTotal]:
    """By the visitor's own calendar, oldest first."""
    latest = MonthTotal.objects.filter(player=player, variant=rules.id).order_by("-month")[:MONTHS]
    totals = {total.month: total for total in latest}
    for summary in _across_month_ends(player, rules, totals):
        own = timezone.localdate(summary.created_at).replace(day=1)
        totals[summary.month].add(summary, -1)
        totals.setdefault(own, MonthTotal(month=own)).add(summary, +1)
    return [total for _, total in sorted(totals.items()) if total.played > 0]


def _across_month_ends(player: Player, rules: Rules, months: Collection[date]) -> list[Summary]:
    """Totals go by UTC. These games began between a month's start there and the visitor's."""
    zone = timezone.get_current_timezone()
    firsts = {first for month in months for first in (month, month_around(month)[1] + DAY)}
    spans = (sorted([start_of(first), start_of(first, zone)]) for first in firsts)
    between = [Q(player=player, created_at__range=span) for span in spans if span[0] < span[1]]
    if not between:
        return []
    counted = Summary.objects.filter(variant=rules.id, month__in=months, counts=True, day=None)
    return list(counted.filter(reduce(or_, between)))


def month_plots(months: Sequence[MonthTotal]) -> dict[str, Plot]:
    """By title, those that have anything to show."""
    percent = "{}%".format
    kinds: list[tuple[str, str, Callable[[int], str], int, dict[int, str]]] = [
        (gettext("Share won"), "share", percent, 100, {}),
        (gettext("Time to win"), "mean_ms", clock, 60_000, {}),
        (gettext("Time against par"), "of_par", percent, 150, {100: gettext("par")}),
        (gettext("Moves to win"), "mean_moves", str, 50, {}),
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
    ends = {month: format_date(month, gettext("M Y")) for month in (min(values), max(values))}
    first, last = min(values), max(values)
    course = {"first": text(values[first]), "start": ends[first]}
    course |= {"last": text(values[last]), "end": ends[last]}
    one, two = (
        gettext("%(first)s in %(start)s"),
        gettext("From %(first)s in %(start)s to %(last)s in %(end)s"),
    )
    labels = [(x[month], name) for month, name in ends.items()]
    return {
        "label": (two if len(ends) > 1 else one) % course,
        "x": {"min": labels[0][0], "max": labels[-1][0], "ticks": labels},
        "y": {"max": high, "ticks": [(0, text(0)), *ticks.items(), (high, text(high))]},
        "curves": [{"points": [(x[month], value) for month, value in values.items()]}],
        "marks": [{"x": x[month], "y": value} for month, value in values.items()],
    }


def rating_plot(ratings: Sequence[int]) -> Plot:
    """From a rating before a run of races, and after each of them."""
    low, high, races = (min(ratings) - 1) // 50 * 50, max(ratings) // 50 * 50 + 50, len(ratings) - 1
    label = ngettext(
        "From %(first)s to %(last)s in %(n)s rated race",
        "From %(first)s to %(last)s in %(n)s rated races",
        races,
    )
    return {
        "label": label % {"first": ratings[0], "last": ratings[-1], "n": races},
        "x": {"max": races},
        "y": {"min": low, "max": high, "ticks": [(low, str(low)), (high, str(high))]},
        "curves": [{"points": [*enumerate(ratings)]}],
    }
