"""Reading a board: a page of it, and the visitor's own place."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil

from django.utils import timezone

from games.daily.days import first_open_day
from games.leaderboards.boards import Board, Kind
from games.leaderboards.entries import entries_for
from games.leaderboards.keys import Measure, key_of, measure_of
from games.leaderboards.ladders import count_before, ladder_named, standing_of, standings_at
from games.leaderboards.models import Ladder
from games.leaderboards.settling import settle
from games.play.models import Game
from games.players.models import Player
from games.web.refusals import NotFound, Refusal

PAGE = 25
NEIGHBOURS = 2  # On each side.


@dataclass(frozen=True)
class Row:
    rank: int
    player: Player
    figures: dict[str, int]
    game: Game | None = None
    would_be: bool = False  # The visitor's own, which is not on the board.


@dataclass(frozen=True)
class Page:
    board: Board
    ladder: Ladder
    number: int
    pages: int
    rows: list[Row]
    mine: Row | None
    around_me: list[Row]  # `mine`, between its neighbours.


def page_number(text: str) -> int:
    text = text.strip()
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text)):
        raise Refusal("A page is a whole number, from 1.")
    return int(text)


def current_ladder(board: Board) -> Ladder:
    settle()
    return ladder_named(board.name)


def page_of(board: Board, number: int, visitor: Player | None) -> Page:
    ladder = current_ladder(board)
    pages = max(1, ceil(ladder.size / PAGE))
    if number > pages:
        raise NotFound(f"There is no page {number}: this board ends at page {pages}.")
    around = _around(board, ladder, visitor) if visitor else []
    mine = next((row for row in around if row.player == visitor), None)
    rows = rows_at(board, ladder, (number - 1) * PAGE, PAGE)
    return Page(board, ladder, number, pages, rows, mine, around)


def ranked(
    kind: Kind,
    lines: Iterable[tuple[Measure, Player, Game | None]],
    start: int = 0,
    first_rank: int = 1,
) -> list[Row]:
    """Rows for lines that are in order, from place `start` on. Ties share a rank: 1, 2, 2, 4."""
    ranks: dict[Measure, int] = {}
    rows = []
    for place, (measure, player, game) in enumerate(lines, start + 1):
        rank = ranks.setdefault(measure, place if ranks else first_rank)
        rows.append(Row(rank, player, kind.figures_of(measure), game))
    return rows


def rows_at(board: Board, ladder: Ladder, start: int, most: int) -> list[Row]:
    lines = [(measure_of(s.key), s.player, s.game) for s in standings_at(ladder, start, most)]
    # The first row may tie with rows before it.
    better = count_before(ladder, key_of(lines[0][0])) if start and lines else 0
    return ranked(board.kind, lines, start, better + 1)


def _around(board: Board, ladder: Ladder, visitor: Player) -> list[Row]:
    if visitor.is_guest or visitor.is_hidden:
        return _would_be(board, ladder, visitor)
    if not (standing := standing_of(visitor, ladder)):
        return []
    place = count_before(ladder, bytes(standing.key))
    start = max(0, place - NEIGHBOURS)
    return rows_at(board, ladder, start, place - start + 1 + NEIGHBOURS)


def _would_be(board: Board, ladder: Ladder, visitor: Player) -> list[Row]:
    """The place that signing up now, or being hidden no longer, would give the visitor."""
    entries = entries_for([visitor.id], listed_from=first_open_day(timezone.now()))
    entry = entries[visitor.id].get(ladder.name)
    if not entry:
        return []
    place = count_before(ladder, key_of(entry.measure))
    start = max(0, place - NEIGHBOURS)
    rows = rows_at(board, ladder, start, place - start + NEIGHBOURS)
    mine = Row(place + 1, visitor, board.kind.figures_of(entry.measure), would_be=True)
    return [*rows[: place - start], mine, *rows[place - start :]]
