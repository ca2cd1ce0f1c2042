"""The ways from one board to another: by game, by period, and back and forth in time."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.utils import timezone

from games.cards.engine.rules import STEWART
from games.daily.days import first_open_day
from games.leaderboards import boards
from games.leaderboards.boards import Board, Kind
from games.leaderboards.index import index_of
from games.play.favourites import favourites_of
from games.players.models import Player
from games.web.families import grouped, paired


def pickers_of(
    board: Board,
    visitor: Player | None,
    now: datetime,
    link: Callable[[Board], str] = Board.get_absolute_url,
) -> dict[str, Any]:
    """The context of templates/leaderboards/pickers.html. `link` gives a board's address."""
    today, (first, after_last) = timezone.localdate(now), board.days
    day, rules = today if first <= today < after_last else first, board.rules or STEWART
    kinds = [*boards.OF_A_GAME, *boards.OF_ALL_GAMES]
    ratings = Board(boards.RATINGS, rules, None, board.bots)
    if board != ratings and not index_of(ratings.name).size:
        kinds.remove(boards.RATINGS)

    def of_kind(kind: Kind) -> str:
        when = first_open_day(now) if kind == boards.STREAKS else day
        return link(Board.around(kind, rules, when, board.bots))

    kind, groups = board.kind if board.rules else boards.DAILY, grouped(favourites_of(visitor))
    earlier, later = board.earlier(), board.later(today)
    return {
        "board": board,
        "day": day,
        "today": today,
        "earlier": earlier and link(earlier),
        "later": later and link(later),
        # The two lists are drawn only when the cache lacks them.
        "pickers_key": (link(board), day, len(kinds), visitor and visitor.favourites),
        "links": lambda: paired(
            groups, lambda each: link(Board.around(kind, each, day, board.bots))
        ),
        "periods": lambda: [(each, of_kind(each)) for each in kinds],
    }
