"""A month of a player's ranked dailies, in every game."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import date

from games.cards.engine.rules import VARIANTS
from games.daily.days import DAY
from games.players.models import Player
from games.web import rows

_RESULTS = """
    SELECT day, variant, won FROM progress_summary
    WHERE player_id = %s AND day IS NOT NULL AND day >= %s AND day < %s AND (public OR %s)
"""


@dataclass
class Square:
    date: date
    played: int = 0
    won: int = 0
    variant: str = ""  # The game that it links to: one that was won, if any was.


@dataclass(frozen=True)
class Month:
    first: date
    weeks: list[list[Square | None]]  # From Monday. A day of another month is None.
    earlier: date | None
    later: date | None

    @property
    def days_won(self) -> int:
        return sum(bool(square and square.won) for week in self.weeks for square in week)


def month_of(player: Player, is_own: bool, day: date, today: date) -> Month:
    """The month around `day`."""
    first = day.replace(day=1)
    following = (first + 31 * DAY).replace(day=1)
    weeks = Calendar().monthdatescalendar(first.year, first.month)
    squares = {day: Square(day) for week in weeks for day in week if first <= day < following}
    results = rows.fetch(_RESULTS, player.id, first, following, is_own)
    for day, variant, won in sorted(results, key=lambda row: [*VARIANTS].index(row[1])):
        square = squares[day]
        if not square.played or (won and not square.won):
            square.variant = variant
        square.played, square.won = square.played + 1, square.won + won
    before = "SELECT 1 FROM progress_summary WHERE player_id = %s AND day IS NOT NULL AND day < %s"
    return Month(
        first,
        [[squares.get(day) for day in week] for week in weeks],
        earlier=first - DAY if rows.fetch(f"{before} LIMIT 1", player.id, first) else None,
        later=following if following <= today else None,
    )
