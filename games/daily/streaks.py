"""A streak counts consecutive days with a ranked daily won, in any game.

Each seven days won in it earn a forgiven day, which bridges a gap and adds nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime

from django.utils import timezone

from games.cards.engine.rules import STEWART, VARIANTS, Rules
from games.daily.days import DAY, days_from, first_open_day
from games.daily.models import Attempt, Attempts
from games.players.models import Player

WINS_TO_EARN = 7
MOST_IN_HAND = 2


@dataclass
class Stretch:
    """One streak, past or present, as it stood on the last day that was won in it."""

    last: date
    length: int = 0
    earning_days: int = 0
    in_hand: int = 0
    forgiven: list[date] = field(default_factory=list)

    @property
    def must_win_by(self) -> date:
        """The stretch is over if this day closes with no further win."""
        return self.last + DAY * (1 + self.in_hand)

    def add_win(self, day: date, earns: bool) -> None:
        missed = days_from(self.last + DAY, day - DAY)
        self.forgiven += missed
        self.in_hand -= len(missed)
        self.last, self.length = day, self.length + 1
        self.earning_days += earns
        if earns and self.earning_days % WINS_TO_EARN == 0:
            self.in_hand = min(MOST_IN_HAND, self.in_hand + 1)


def days_won(attempts: Attempts) -> dict[date, bool]:
    """As `stretches_of` takes them."""
    found = attempts.values_list(
        "daily__date", "daily__variant", "game__score", "daily__before_forgiveness"
    )
    return {day: not early for day, id, score, early in found if score == VARIANTS[id].cards}


def stretches_of(won: Mapping[date, bool]) -> list[Stretch]:
    """In order. Each day comes with whether it counts towards a forgiven one."""
    stretches: list[Stretch] = []
    for day, earns in sorted(won.items()):
        if not stretches or day > stretches[-1].must_win_by:
            stretches.append(Stretch(day))
        stretches[-1].add_win(day, earns)
    return stretches


def current_stretch(stretches: list[Stretch], first_open: date) -> Stretch | None:
    """The longest that can still go on. There are two while a gap between them is open."""
    alive = (stretch for stretch in reversed(stretches) if stretch.must_win_by >= first_open)
    return max(alive, key=lambda stretch: stretch.length, default=None)


@dataclass(frozen=True)
class Streak:
    current: int
    longest: int
    in_hand: int  # Forgiven days.
    wins_to_earn: int  # Until the next of those.
    # The last seven days, today last. Each is "won", "forgiven" or "unwon".
    week: list[tuple[date, str]]
    gap: date | None  # A day before today that the streak lacks, and that can still be won,
    gap_game: Rules | None = None  # and a game in which it can.

    @property
    def today(self) -> date:
        return self.week[-1][0]

    @property
    def can_earn(self) -> bool:
        return self.in_hand < MOST_IN_HAND

    @property
    def won_today(self) -> bool:
        return self.week[-1][1] == "won"


def streak_of(player: Player | None, now: datetime, liked: Rules = STEWART) -> Streak:
    """As its player sees it: with any win that is held or struck off.

    A day is missed only once it has closed, so the zone changes no count, only `week` and `gap`.
    """
    today = timezone.localdate(now)
    week = days_from(today - DAY * 6, today)
    if not player:
        return Streak(0, 0, 0, WINS_TO_EARN, [(day, "unwon") for day in week], None)
    won = days_won(own := Attempt.objects.filter(player=player, ranked=True))
    first_open, stretches = first_open_day(now), stretches_of(won)
    stretch = current_stretch(stretches, first_open)
    missed_since = days_from(stretch.last + DAY, first_open - DAY) if stretch else []
    forgiven = {*missed_since, *(day for each in stretches for day in each.forgiven)}
    lacking = [day for day in days_from(first_open, today - DAY) if day not in won]
    gaps = [day for day in lacking if stretch and (day > stretch.last or day in stretch.forgiven)]
    gap_game = _game_left(own.filter(daily__date=gaps[0]), liked) if gaps else None

    def state(day: date) -> str:
        return "won" if day in won else "forgiven" if day in forgiven else "unwon"

    return Streak(
        current=stretch.length if stretch else 0,
        longest=max((each.length for each in stretches), default=0),
        in_hand=stretch.in_hand - len(missed_since) if stretch else 0,
        wins_to_earn=WINS_TO_EARN - (stretch.earning_days % WINS_TO_EARN if stretch else 0),
        week=[(day, state(day)) for day in week],
        gap=gaps[0] if gap_game else None,
        gap_game=gap_game,
    )


def _game_left(attempts: Attempts, liked: Rules) -> Rules | None:
    """One whose deal has not been lost in these attempts, if possible the `liked` one."""
    lost = {*attempts.exclude(game__ended_at=None).values_list("daily__variant", flat=True)}
    return next((each for each in (liked, *VARIANTS.values()) if each.id not in lost), None)
