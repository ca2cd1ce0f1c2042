"""How the daily's pages, which know nothing of boards, come to show them."""

from datetime import date

from django.template import Library

from games.engine.rules import Rules
from games.leaderboards.boards import DAILY, Board
from games.leaderboards.placing import placing_of
from games.leaderboards.services import Row, current_ladder, rows_at

register = Library()
register.simple_tag(placing_of)


@register.simple_tag
def leaders(rules: Rules, day: date) -> list[Row]:
    board = Board(DAILY, rules, day)
    return rows_at(board, current_ladder(board), 0, 5)
