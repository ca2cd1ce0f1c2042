"""A league's boards. It is small, so they are sorted as they are asked for."""

from dataclasses import dataclass
from datetime import date

from games.daily.days import DAY
from games.engine.rules import Rules
from games.leaderboards.boards import DAILY, WEEK, Board, monday_of
from games.leaderboards.entries import entries_of, results_of
from games.leaderboards.services import Row, ranked
from games.play.models import Game
from games.players.models import Player


@dataclass(frozen=True)
class Standings:
    daily: list[Row]
    week: list[Row]


def standings_of(members: list[Player], rules: Rules, day: date) -> Standings:
    """As the public boards of that day and its week, but guests are on them too."""
    week = monday_of(day), monday_of(day) + 6 * DAY
    ids = [member.id for member in members]
    results = results_of(ids, daily__variant=rules.id, daily__date__range=week)
    entries = {member: entries_of(results[member.id], unlisted_too=True) for member in members}

    def rows(board: Board) -> list[Row]:
        placed = {member: own[board.name] for member, own in entries.items() if board.name in own}
        games = Game.objects.in_bulk([entry.game_id for entry in placed.values() if entry.game_id])
        lines = [(e.measure, member, games.get(e.game_id)) for member, e in placed.items()]
        return ranked(board.kind, sorted(lines, key=lambda line: (line[0], line[1].id)))

    return Standings(rows(Board(DAILY, rules, day)), rows(Board.around(WEEK, rules, day)))
