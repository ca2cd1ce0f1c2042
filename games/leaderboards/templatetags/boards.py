from datetime import date

from django.template import Library

from games.cards.engine.rules import Rules
from games.leaderboards.boards import DAILY, Board
from games.leaderboards.lanes import lane_for
from games.leaderboards.placing import placing_of, rivals_of, rows_around
from games.leaderboards.services import BoardReader, Row
from games.leaderboards.tables import table

register = Library()
register.simple_tag(lane_for)
register.simple_tag(placing_of)
register.simple_tag(rivals_of)
register.simple_tag(rows_around)
register.simple_tag(table, name="board_table")


@register.simple_tag
def leaders(rules: Rules, day: date) -> list[Row]:
    return BoardReader(Board(DAILY, rules, day)).rows_at(0, 5)
