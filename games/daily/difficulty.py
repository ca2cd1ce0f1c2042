"""How hard a day's deal is: for the computer, and for the people who have played it."""

from dataclasses import dataclass

from games.daily.models import Daily
from games.deals.rivals import par_of
from games.web import rows

SAMPLE = 400  # Results. It keeps the page's cost level, and is within about five points.

# Players' ids are random, so the first in that order are a fair sample.
_WINS = f"""
    SELECT (SELECT difficulty FROM deals_deal WHERE id = %s),
        count(*), count(*) FILTER (WHERE score = %s)
    FROM (
        SELECT g.score FROM daily_attempt a
        JOIN play_game g ON g.id = a.game_id JOIN players_player p ON p.id = a.player_id
        WHERE a.daily_id = %s AND a.ranked AND NOT a.struck AND NOT g.held
            AND g.ended_at IS NOT NULL AND g.seq > 0 AND NOT p.is_bot AND NOT p.is_hidden
        ORDER BY a.player_id LIMIT {SAMPLE}
    ) AS sample
"""


@dataclass(frozen=True)
class Difficulty:
    grade: str
    par_ms: int | None  # None until a computer rival has won the deal.
    played: int  # Finished ranked attempts with a move in them, guests' included.
    won: int

    @property
    def is_sampled(self) -> bool:
        return self.played == SAMPLE


def difficulty_of(daily: Daily) -> Difficulty:
    [(grade, played, won)] = rows.fetch(_WINS, daily.deal_id, daily.rules.cards, daily.id)
    par = par_of(daily.deal_id)
    return Difficulty(grade, par.ms if par else None, played, won)
