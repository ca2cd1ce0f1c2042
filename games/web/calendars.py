"""A month of days, as templates/web/calendar.html shows it."""

from calendar import Calendar
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple


class Day(NamedTuple):
    """One that leads somewhere."""

    url: str
    state: str = ""  # "won", "won-later" or "played", if it was.
    note: str = ""  # Shown under its number,
    spoken: str = ""  # and what a screen reader says instead.


def month_around(day: date) -> tuple[date, date]:
    """Its first day and its last."""
    first = day.replace(day=1)
    return first, (first + timedelta(days=31)).replace(day=1) - timedelta(days=1)


@dataclass(frozen=True)
class Month:
    first: date
    days: Mapping[date, Day]
    earlier: date | None  # A day of the month to step back to, if there is one.
    later: date | None

    @property
    def weeks(self) -> list[list[tuple[date, Day | None]]]:
        weeks = Calendar().monthdatescalendar(self.first.year, self.first.month)
        return [[(day, self.days.get(day)) for day in week] for week in weeks]

    @property
    def played(self) -> int:
        return sum(bool(day.state) for day in self.days.values())

    @property
    def wins(self) -> int:
        return sum(day.state.startswith("won") for day in self.days.values())
