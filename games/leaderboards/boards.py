"""The boards that there are: what each is called, how it is ordered, and what it shows."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Self

from django.urls import reverse
from django.utils.translation import gettext_noop

from games.cards.engine.rules import VARIANTS, Rules
from games.daily.days import DAY, day_named, first_open_day
from games.leaderboards.keys import Measure
from games.web.refusals import game_named


@dataclass(frozen=True)
class Kind:
    id: str  # Also the name of its URL.
    label: str
    order: str
    figures: tuple[str, ...]  # What the numbers of its measure are. With a minus, more is better.
    first_day: Callable[[date], date] | None = None  # Of the period around a day, if it has any.

    @property
    def sums_days(self) -> bool:
        return "-wins" in self.figures

    def figures_of(self, measure: Measure) -> tuple[tuple[str, int], ...]:
        pairs = zip(self.figures, measure, strict=False)
        return tuple((name[1:], -n) if name[0] == "-" else (name, n) for name, n in pairs)


def _same_day(day: date) -> date:
    return day


def monday_of(day: date) -> date:
    return day - DAY * day.weekday()


_TOTALS = gettext_noop("Most dailies won, then least total time in those wins."), ("-wins", "ms")

DAILY = Kind(
    "daily",
    gettext_noop("Daily"),
    gettext_noop("Highest score, then least time to reach it, then fewest moves."),
    ("-score", "ms", "moves"),
    _same_day,
)
FEWEST = Kind(
    "fewest",
    gettext_noop("Fewest moves"),
    gettext_noop("Wins only: fewest moves, then least time."),
    ("moves", "ms"),
    _same_day,
)
WEEK = Kind("week", gettext_noop("Week"), *_TOTALS, monday_of)
MONTH = Kind("month", gettext_noop("Month"), *_TOTALS, lambda day: day.replace(day=1))
ALL_TIME = Kind("all_time", gettext_noop("All time"), *_TOTALS)
STREAKS = Kind(
    "streaks",
    gettext_noop("Current streaks"),
    gettext_noop("Most days in a row with a daily won, in any game, up to today or yesterday."),
    ("-days",),
    _same_day,
)
LONGEST = Kind(
    "longest",
    gettext_noop("Longest streaks"),
    gettext_noop("Most days in a row ever with a daily won, in any game."),
    ("-days",),
)
RATINGS = Kind(
    "ratings",
    gettext_noop("Ratings"),
    gettext_noop("Highest race rating, once it is no longer provisional."),
    ("-rating",),
)

OF_A_GAME = (DAILY, FEWEST, WEEK, MONTH, ALL_TIME, RATINGS)
OF_ALL_GAMES = (STREAKS, LONGEST)

# Each board has a twin for bots. This begins its name.
BOTS = "bots_"


@dataclass(frozen=True)
class Board:
    kind: Kind
    rules: Rules | None
    day: date | None  # The first of its period.
    bots: bool = False

    @classmethod
    def around(cls, kind: Kind, rules: Rules | None, day: date, bots: bool = False) -> Self:
        """The board of this kind that a game played on this day counts for."""
        first = kind.first_day(day) if kind.first_day else None
        return cls(kind, rules if kind in OF_A_GAME else None, first, bots)

    @classmethod
    def named(cls, name: str) -> Self:
        """Raises ValueError unless a board has this `name`."""
        if parts := re.fullmatch(r"(\w+)(?:-([a-z].*?))?(?:-(\d{4}-\d\d-\d\d))?", name):
            rules, day = VARIANTS.get(parts[2]), date.fromisoformat(parts[3] or "2000-01-01")
            for kind in OF_A_GAME if rules else OF_ALL_GAMES:
                board = cls.around(kind, rules, day, bots=name.startswith(BOTS))
                if board.name == name and day.year < 9999:
                    return board
        raise ValueError(f"There is no board called {name}.")

    @property
    def is_daily(self) -> bool:
        return self.kind == DAILY

    @property
    def twin(self) -> Self:
        """The same board for bots, or for people."""
        return replace(self, bots=not self.bots)

    @property
    def name(self) -> str:
        parts = self.kind.id, self.rules and self.rules.id, self.day
        return BOTS * self.bots + "-".join(str(part) for part in parts if part)

    def get_absolute_url(self) -> str:
        parts = {"variant": self.rules.id, "date": self.day} if self.rules else {}
        given = {name: part for name, part in parts.items() if part}
        return reverse(f"leaderboards:{self.kind.id}", kwargs={**given, "bots": self.bots})

    @property
    def days(self) -> tuple[date, date]:
        """The first day whose results may count for it, and the day after the last."""
        if self.rules and self.day and (later := self.later(date.max)) and later.day:
            return self.day, later.day
        return date.min, date.max

    def earlier(self) -> Self | None:
        if self.rules and self.day:
            return self.around(self.kind, self.rules, self.day - DAY, self.bots)
        return None

    def later(self, today: date) -> Self | None:
        if not (self.rules and self.day):
            return None
        days = (self.day + DAY * count for count in (1, 7, 31))
        ahead = (self.around(self.kind, self.rules, day, self.bots) for day in days)
        return next((b for b in ahead if b.day and self.day < b.day <= today), None)


def board_named(kind: Kind, variant: str, date: str, now: datetime, bots: bool = False) -> Board:
    """The board that a request names."""
    rules = game_named(variant) if kind in OF_A_GAME else None
    day = first_open_day(now) if kind == STREAKS else day_named(date, now)
    return Board.around(kind, rules, day, bots)
