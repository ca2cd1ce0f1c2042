"""A streak counts consecutive days with a ranked daily won, in any game.

Each seven days won in it earn a forgiven day, which bridges a gap and adds nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, tzinfo

from games.cards.engine.rules import VARIANTS
from games.daily.days import DAY, days_from, first_open_day, own_day
from games.players.models import Player
from games.web import rows

WINS_TO_EARN = 7
MOST_IN_HAND = 2

_ATTEMPTS = """
    SELECT d.date, d.variant, g.score, d.by_utc FROM daily_attempt a
    JOIN daily_daily d ON d.id = a.daily_id JOIN play_game g ON g.id = a.game_id
    WHERE a.player_id = %s AND a.ranked
"""


@dataclass
class Run:
    """One streak, past or present, as it stood on the last day that was won in it."""

    last: date
    length: int = 0
    earning_days: int = 0
    in_hand: int = 0
    forgiven: list[date] = field(default_factory=list)

    @property
    def must_win_by(self) -> date:
        """The run is over if this day closes with no further win."""
        return self.last + DAY * (1 + self.in_hand)

    def add_win(self, day: date, earns: bool) -> None:
        missed = days_from(self.last + DAY, day - DAY)
        self.forgiven += missed
        self.in_hand -= len(missed)
        self.last, self.length = day, self.length + 1
        self.earning_days += earns
        if earns and self.earning_days % WINS_TO_EARN == 0:
            self.in_hand = min(MOST_IN_HAND, self.in_hand + 1)


def days_won(player_id: str, public: bool) -> dict[date, bool]:
    """As `runs_of` takes them. The `public` ones leave out results that are held or struck off."""
    sql = _ATTEMPTS + (" AND NOT a.struck AND NOT g.held" if public else "")
    attempts = rows.fetch(sql, player_id)
    return {day: not by_utc for day, id, score, by_utc in attempts if score == VARIANTS[id].cards}


def runs_of(won: Mapping[date, bool]) -> list[Run]:
    """In order. Each day comes with whether it counts towards a forgiven one."""
    runs: list[Run] = []
    for day, earns in sorted(won.items()):
        if not runs or day > runs[-1].must_win_by:
            runs.append(Run(day))
        runs[-1].add_win(day, earns)
    return runs


def current_run(runs: list[Run], first_open: date) -> Run | None:
    """The longest that can still go on. There are two while a gap between them is open."""
    alive = (run for run in reversed(runs) if run.must_win_by >= first_open)
    return max(alive, key=lambda run: run.length, default=None)


@dataclass(frozen=True)
class Streak:
    current: int
    longest: int
    in_hand: int  # Forgiven days.
    wins_to_earn: int  # Until the next of those.
    # The last seven days, today last. Each is "won", "forgiven" or "unwon".
    week: list[tuple[date, str]]
    gap: date | None  # A day before today that the streak lacks, and that can still be won.

    @property
    def today(self) -> date:
        return self.week[-1][0]

    @property
    def can_earn(self) -> bool:
        return self.in_hand < MOST_IN_HAND

    @property
    def won_today(self) -> bool:
        return self.week[-1][1] == "won"


def streak_of(
    player: Player | None, now: datetime, zone: tzinfo = UTC, public: bool = False
) -> Streak:
    """A day is missed only once it has closed, so the zone changes no count, only `week` and `gap`.

    The `public` streak leaves out results that are held or struck off.
    """
    today = own_day(now, zone)
    week = days_from(today - DAY * 6, today)
    if not player:
        return Streak(0, 0, 0, WINS_TO_EARN, [(day, "unwon") for day in week], None)
    won = days_won(player.id, public)
    first_open, runs = first_open_day(now), runs_of(won)
    run = current_run(runs, first_open)
    missed_since = days_from(run.last + DAY, first_open - DAY) if run else []
    forgiven = {*missed_since, *(day for each in runs for day in each.forgiven)}
    lacking = [day for day in days_from(first_open, today - DAY) if day not in won]
    gaps = [day for day in lacking if run and (day > run.last or day in run.forgiven)]

    def state(day: date) -> str:
        return "won" if day in won else "forgiven" if day in forgiven else "unwon"

    return Streak(
        current=run.length if run else 0,
        longest=max((each.length for each in runs), default=0),
        in_hand=run.in_hand - len(missed_since) if run else 0,
        wins_to_earn=WINS_TO_EARN - (run.earning_days % WINS_TO_EARN if run else 0),
        week=[(day, state(day)) for day in week],
        gap=gaps[0] if gaps else None,
    )
