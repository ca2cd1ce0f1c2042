"""A month of one game's dailies, as a calendar."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import date

from games.daily.days import DAY
from games.daily.models import Attempt, Daily
from games.daily.services import attempts_of
from games.engine.rules import Rules
from games.players.models import Player


@dataclass(frozen=True)
class Square:
    date: date
    daily: Daily | None  # None if the day has not begun, or had no deal.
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


def month_of(day: date, rules: Rules, player: Player | None, today: date) -> Month:
    first = day.replace(day=1)
    following = (first + 31 * DAY).replace(day=1)
    begun = Daily.objects.filter(variant=rules.id, date__lte=today).order_by("date")
    dailies = {daily.date: daily for daily in begun.filter(date__gte=first, date__lt=following)}
    attempts = {a.daily.date: a for a in attempts_of(player).filter(daily__in=dailies.values())}

    def square(day: date) -> Square | None:
        return (
            Square(day, dailies.get(day), attempts.get(day)) if day.month == first.month else None
        )

    dates = begun.values_list("date", flat=True)
    return Month(
        first,
        [[*map(square, week)] for week in Calendar().monthdatescalendar(first.year, first.month)],
        list(attempts.values()),
        earlier=dates.filter(date__lt=first).last(),
        later=dates.filter(date__gte=following).first(),
    )
