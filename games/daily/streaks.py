"""A streak counts consecutive days with a ranked daily won, in any game."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from games.daily.days import DAY, close_of, day_of
from games.engine.rules import VARIANTS
from games.players.models import Player
from games.web import rows

_ATTEMPTS = """
    SELECT d.date, d.variant, g.score, g.ended_at IS NULL FROM daily_attempt a
    JOIN daily_daily d ON d.id = a.daily_id JOIN play_game g ON g.id = a.game_id
    WHERE a.player_id = %s AND a.ranked
"""


def runs(days: Iterable[date]) -> dict[date, int]:
    """For each of these days, the length of the run of them that ends on it."""
    lengths: dict[date, int] = {}
    for day in sorted(days):
        lengths[day] = lengths.get(day - DAY, 0) + 1
    return lengths


@dataclass(frozen=True)
class Streak:
    current: int
    longest: int
    week: list[tuple[date, bool]]  # The last seven days, today last, and whether each was won.

    @property
    def won_today(self) -> bool:
        return self.week[-1][1]


def streak_of(player: Player | None, now: datetime, public: bool = False) -> Streak:
    """A day breaks a streak only once it can no longer be won.

    The `public` streak leaves out results that are held or struck off.
    """
    today = day_of(now)
    sql = _ATTEMPTS + (" AND NOT a.struck AND NOT g.held" if public else "")
    won, winnable = set(), {today}
    for day, variant, score, is_open in rows.fetch(sql, player.id) if player else []:
        if score == VARIANTS[variant].cards:
            won.add(day)
        elif is_open and now < close_of(day):
            winnable.add(day)
    lengths, last = runs(won), today
    while last in winnable - won:
        last -= DAY
    week = [today - DAY * ago for ago in reversed(range(7))]
    return Streak(
        current=lengths.get(last, 0),
        longest=max(lengths.values(), default=0),
        week=[(day, day in won) for day in week],
    )
