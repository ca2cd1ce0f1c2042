"""A league's boards. It is small, so they are sorted as they are asked for."""

from dataclasses import dataclass
from datetime import date

from games.cards.engine.rules import Rules
from games.leaderboards.boards import DAILY, WEEK, Board
from games.leaderboards.entries import entries_of, results_of
from games.leaderboards.services import Row, line_of, ranked
from games.players.models import Player


@dataclass(frozen=True)
class Standings:
    daily: list[Row]
    week: list[Row]


def standings_of(members: list[Player], rules: Rules, day: date) -> Standings:
    """As the public boards of that day and its week, but guests are on them too."""
    week = Board.around(WEEK, rules, day)
    results = results_of([member.id for member in members], week)
    entries = {member: entries_of(results[member.id], listed_from=date.min) for member in members}

    def rows(board: Board) -> list[Row]:
        placed = {member: own[board.name] for member, own in entries.items() if board.name in own}
        order = sorted(placed, key=lambda member: (placed[member].measure, member.id))
        return ranked(line_of(board, member, placed[member]) for member in order)

    return Standings(rows(Board(DAILY, rules, day)), rows(week))
