"""A month of one game's dailies, as a calendar."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import date

from games.cards.engine.rules import Rules
from games.daily.days import DAY, days_from
from games.daily.models import Attempt, Daily
from games.daily.services import attempts_of
from games.players.models import Player


@dataclass(frozen=True)
class Square:
    date: date
    is_offered: bool  # False if the day has not begun, or had no deal.
    attempt: Attempt | None


@dataclass(frozen=True)
class Month:
    first: date
    weeks: list[list[Square | None]]  # From Monday. A day of another month is None.
    attempts: list[Attempt]
    earlier: date | None  # A day in the nearest month before this that has a daily.
    later: date | None

    @property
    def wins(self) -> int:
        return sum(attempt.game.won for attempt in self.attempts)


def month_of(day: date, rules: Rules, player: Player | None, since: date, today: date) -> Month:
    """Every day `since` that date is offered, even if the worker has yet to pick its deal."""
    first = day.replace(day=1)
    following = (first + 31 * DAY).replace(day=1)
    dailies = Daily.objects.filter(variant=rules.id, date__lte=today)
    within = dailies.filter(date__gte=first, date__lt=following)
    offered = {*dailies.values_list("date", flat=True), *days_from(since, today)}
    attempts = {a.daily.date: a for a in attempts_of(player).filter(daily__in=within)}

    def square(day: date) -> Square | None:
        return Square(day, day in offered, attempts.get(day)) if day.month == first.month else None

    return Month(
        first,
        [[*map(square, week)] for week in Calendar().monthdatescalendar(first.year, first.month)],
        list(attempts.values()),
        earlier=max((day for day in offered if day < first), default=None),
        later=min((day for day in offered if day >= following), default=None),
    )
