"""Where a result stands among its day's, and who stands near it."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext_noop

from games.cards.engine.rules import Rules
from games.daily.models import Attempt, Daily
from games.leaderboards.boards import DAILY, Board
from games.leaderboards.index import counts_before, indexes_of
from games.leaderboards.keys import key_of
from games.leaderboards.models import BoardIndex, Standing
from games.leaderboards.results import Performance
from games.leaderboards.services import BoardReader, Cells, Row, cells_of, is_public
from games.play.models import Game
from games.players.models import Player

FRIEND = gettext_noop("friend")  # The mark of one.
MOST_FRIENDS = 3  # On a result.


class Placing(NamedTuple):
    """It counts the day's board and the player's own result, so that a page's figures agree."""

    board: Board
    board_index: BoardIndex
    won: int
    among: int
    rank: int | None = None
    is_on: bool = False  # The board has that result.

    def leaders(self, most: int = 1) -> list[Row]:
        return self.rows_at(0, most)

    def rows_at(self, start: int, most: int) -> list[Row]:
        return BoardReader(self.board, self.board_index).rows_at(start, most)


def placings_of(
    player: Player | None, results: Sequence[tuple[Rules, date, Game | None]]
) -> list[Placing]:
    """For each day, with any finished game of the player's, placed as if it were on the board."""
    is_bot = bool(player and player.is_bot)
    boards = [Board(DAILY, rules, day, is_bot and bool(game)) for rules, day, game in results]
    indexes = indexes_of([board.name for board in boards])
    asked = [
        (indexes[board.name], key_of(measure))
        for board, (rules, _, game) in zip(boards, results, strict=True)
        for measure in [(1 - rules.cards,), *([game.order] if game else [])]
    ]
    counts, stored = iter(counts_before(asked)), set()
    if player and not player.is_guest and any(game for *_, game in results):
        own = Standing.objects.filter(player=player, board__in=indexes)
        stored = set(own.values_list("game", flat=True))

    def placing(board: Board, game: Game | None) -> Placing:
        index, won = indexes[board.name], next(counts)
        if not game:
            return Placing(board, index, won, index.size)
        is_off, rank = game.id not in stored, next(counts) + 1
        among = max(rank, index.size + is_off)
        return Placing(board, index, won + (game.won and is_off), among, rank, not is_off)

    return [placing(board, game) for board, (*_, game) in zip(boards, results, strict=True)]


def placing_of(daily: Daily, attempt: Attempt | None, is_over: bool = True) -> Placing:
    player, game = (attempt.player, attempt.game) if attempt and is_over else (None, None)
    return placings_of(player, [(daily.rules, daily.date, game)])[0]


def rows_around(attempt: Attempt, placing: Placing) -> list[Row]:
    """The result between its two neighbours, with the best of the player's friends."""
    assert placing.rank is not None
    better, board = placing.rank - 1, placing.board
    near = placing.rows_at(max(0, better - 1), 3)
    others = [row for row in near if row.cells.player_id != attempt.player_id][: 1 + bool(better)]
    rows = {row.cells.player_id: row for row in others}
    friends = Attempt.objects.of_friends(attempt.player).filter(daily=attempt.daily_id)
    best = list(friends.select_related("game", "player")[:MOST_FRIENDS])
    counts = counts_before([(placing.board_index, key_of(each.game.order)) for each in best])
    for friend, count in zip(best, counts, strict=True):
        cells = _cells(board, friend)
        cells = cells._replace(mark=f"{cells.mark} {FRIEND}".strip())
        is_on = friend.listed and is_public(friend.player) and friend.player.is_bot == board.bots
        rows[friend.player_id] = Row(count + 1, cells, would_be=not is_on)
    own = Row(placing.rank, _cells(board, attempt))

    def among_with_own(row: Row) -> Row:
        is_passed = not placing.is_on and _order(row) > _order(own)
        return Row(row.rank + is_passed, row.cells._replace(has_profile=False), row.would_be)

    return sorted(map(among_with_own, [own, *rows.values()]), key=_order)


def rivals_of(attempt: Attempt, placing: Placing, around: list[Row]) -> list[Row]:
    """To compare a run with: the best of the others, and the friends in the rows `around` it."""
    best = [row for row in placing.leaders(2) if row.cells.player_id != attempt.player_id][:1]
    friends = [row for row in around if row.cells.mark.endswith(FRIEND)]
    by_game = {row.cells.game_id: row for row in (*best, *friends) if row.cells.named["moves"]}
    return [*by_game.values()]


def _cells(board: Board, attempt: Attempt) -> Cells:
    game = attempt.game
    performance = Performance(game.order, game.id, game.won and not game.used_undo)
    return cells_of(board, attempt.player, performance)


def _order(row: Row) -> tuple[int, ...]:
    return tuple(-n if name == "score" else n for name, n in row.cells.figures)
