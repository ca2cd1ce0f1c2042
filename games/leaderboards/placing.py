"""Where a result stands among its day's."""

from typing import NamedTuple

from games.daily.models import Attempt, Daily
from games.leaderboards.boards import DAILY, Board
from games.leaderboards.index import counts_before, index_of, keys_of
from games.leaderboards.keys import key_after, key_of


class Placing(NamedTuple):
    """It counts the day's board and the visitor's own result, so that a page's figures agree."""

    won: int
    among: int
    rank: int | None = None
    percentile: int | None = None  # Of the others, how many in a hundred did worse.


def placing_of(daily: Daily, attempt: Attempt | None, is_over: bool = True) -> Placing:
    """A result that is not on the board is placed as if it were."""
    own, wins_end = attempt if is_over else None, key_of((1 - daily.rules.cards,))
    index = index_of(Board(DAILY, daily.rules, daily.date, bool(own and own.player.is_bot)).name)
    if not own:
        return Placing(counts_before(index, [wins_end])[0], index.size)
    game = own.game
    won, better, no_worse = counts_before(
        index, [wins_end, key_of(game.order), key_after(game.order)]
    )
    keys = keys_of(index, [own.player_id]) if own.ranked and own.listed else {}
    is_on = keys.get(own.player_id) == key_of(game.order, own.player_id)
    others, worse = max(0, index.size - is_on), max(0, index.size - no_worse)
    percentile = 100 * worse // others if others else None
    return Placing(won + (game.won and not is_on), others + 1, better + 1, percentile)
