"""Reading a board: a page of it, and the visitor's own place. Nothing here writes."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from math import ceil
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext

from games.daily.days import first_open_day
from games.leaderboards.boards import OF_ALL_GAMES, Board
from games.leaderboards.index import count_before, index_of, keys_of, standings_at
from games.leaderboards.keys import Measure, key_of, measure_of
from games.leaderboards.models import BoardIndex, Standing
from games.leaderboards.results import Performance, performances_on
from games.leaderboards.updates import standings
from games.players.models import Player
from games.web.refusals import NotFound, Refusal

PAGE = 25
NEIGHBOURS = 2  # On each side.


class Cells(NamedTuple):
    """A row but for its rank, which changes far more often."""

    player_id: str
    name: str
    has_profile: bool  # That others may open.
    figures: tuple[tuple[str, int], ...]  # Each with its name.
    game_id: str | None
    clean: bool  # Won without an undo.
    mark: str = ""  # The words that pages add to the name; see `Player.mark`.

    @property
    def named(self) -> dict[str, int]:
        return dict(self.figures)


class Row(NamedTuple):
    rank: int
    cells: Cells
    would_be: bool = False  # The visitor's own, which is not on the board.


class Page(NamedTuple):
    version: int
    total: int
    number: int
    pages: int
    rows: list[Row]
    mine: Row | None
    around_me: list[Row]  # `mine`, between its neighbours.

    @property
    def shown(self) -> list[Row]:
        """The page's rows, with the visitor's own and its neighbours wherever those belong."""
        if not self.mine or self.mine in self.rows:
            return self.rows
        rows = {row.cells.player_id: row for row in (*self.rows, *self.around_me)}
        return sorted(rows.values(), key=lambda row: (row.rank, row != self.mine))


def page_number(text: str) -> int:
    text = text.strip()
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text)):
        raise Refusal(gettext("A page is a whole number, from 1."))
    return int(text)


def is_public(player: Player) -> bool:
    return not (player.is_guest or player.is_hidden)


def cells_of(board: Board, player: Player, performance: Performance) -> Cells:
    figures = board.kind.figures_of(performance.measure)
    who = player.id, player.bare_name, is_public(player)
    return Cells(*who, figures, performance.game_id, performance.clean, player.mark)


def ranked(in_order: Iterable[Cells], start: int = 0, first_rank: int = 1) -> list[Row]:
    """Rows for cells that are in order, from place `start` on. Ties share a rank: 1, 2, 2, 4."""
    ranks: dict[object, int] = {}
    return [
        Row(ranks.setdefault(cells.figures, place if ranks else first_rank), cells)
        for place, cells in enumerate(in_order, start + 1)
    ]


def rows_among(board: Board, players: Iterable[Player]) -> list[Row]:
    """A board of these few alone, such as a league's, sorted as it is asked for. Guests count."""
    by_id = {player.id: player for player in players}
    found = performances_on(board, list(by_id), listed_from=date.min)
    order = sorted(found, key=lambda id: (found[id].measure, id))
    return ranked(cells_of(board, by_id[id], found[id]) for id in order)


def public_streaks(player: Player, now: datetime) -> tuple[int, int]:
    """The current and the longest, as the boards have them."""
    day = first_open_day(now)
    names = [Board.around(kind, None, day, player.is_bot).name for kind in OF_ALL_GAMES]
    keys = dict(Standing.objects.filter(player=player, board__in=names).values_list("board", "key"))
    current, longest = (-measure_of(keys[name])[0] if name in keys else 0 for name in names)
    return current, longest


def winners_of(board: Board) -> list[Row]:
    """The first three on a day's board, as far as they won the deal."""
    win = ("score", board.rules and board.rules.cards)
    return [row for row in BoardReader(board).rows_at(0, 3) if win in row.cells.figures]


def page_of(board: Board, number: int, visitor: Player | None) -> Page:
    """The visitor's own row never waits for the updater: if need be, it comes from their games."""
    is_stored = (
        visitor and is_public(visitor) and not standings.stale.filter(key=visitor.id).exists()
    )
    reader = BoardReader(board)
    if number > reader.pages:
        message = gettext("There is no page %(number)s: this board ends at page %(last)s.")
        raise NotFound(message % {"number": number, "last": reader.pages})
    if visitor:
        reader.read_standings([visitor])
        reader.read_games([] if is_stored else [visitor])
    return reader.page(number, visitor)


class BoardReader:
    """One version of a board. It builds each page once, for however many visitors."""

    def __init__(self, board: Board, index: BoardIndex | None = None) -> None:
        self.board, self.index = board, index or index_of(board.name)
        self.pages = max(1, ceil(self.index.size / PAGE))
        self._rows: dict[int, list[Row]] = {}  # By page.
        self._keys: dict[str, bytes] = {}  # Of visitors' stored standings.
        self._performances: dict[str, Performance | None] = {}  # What visitors' games give them.

    def read_standings(self, visitors: Sequence[Player]) -> None:
        if ids := [visitor.id for visitor in visitors if not visitor.is_guest]:
            self._keys |= keys_of(self.index, ids)

    def read_games(self, visitors: Sequence[Player]) -> None:
        """For a guest or a hidden player, as if they signed up or were shown now."""
        if visitors:
            # An account's attempts at open days are listed already.
            has_guest = any(visitor.is_guest for visitor in visitors)
            listed_from = first_open_day(timezone.now()) if has_guest else date.max
            found = performances_on(self.board, [visitor.id for visitor in visitors], listed_from)
            self._performances |= {visitor.id: found.get(visitor.id) for visitor in visitors}

    def page(self, number: int, visitor: Player | None) -> Page:
        """It places a visitor by whichever has been read of their standing and their games."""
        around = self._around(visitor) if visitor else []
        mine = next((row for row in around if visitor and row.cells.player_id == visitor.id), None)
        index = self.index
        return Page(index.version, index.size, number, self.pages, self._page(number), mine, around)

    def rows_at(self, start: int, most: int) -> list[Row]:
        figures_of = self.board.kind.figures_of
        cards = self.board.rules.cards if self.board.rules else 0
        found, mark = standings_at(self.index, start, most), "bot" if self.board.bots else ""
        in_order = [
            Cells(
                id, name, True, figures_of(measure_of(key)), game, score == cards and not undo, mark
            )
            for key, id, name, game, score, undo in found
        ]
        # The first row may tie with rows before it.
        better = self._count_better(measure_of(found[0][0])) if start and found else 0
        return ranked(in_order, start, better + 1)

    def _page(self, number: int) -> list[Row]:
        if number not in self._rows:
            self._rows[number] = self.rows_at((number - 1) * PAGE, PAGE)
        return self._rows[number]

    def _between(self, start: int, stop: int) -> list[Row]:
        start = max(0, start)
        numbers = range(start // PAGE + 1, (stop - 1) // PAGE + 2)
        rows = [row for number in numbers for row in self._page(number)]
        return rows[start % PAGE :][: stop - start]

    def _count_better(self, measure: Measure) -> int:
        return count_before(self.index, key_of(measure))

    def _around(self, visitor: Player) -> list[Row]:
        if visitor.is_bot != self.board.bots:
            return []
        stored = self._keys.get(visitor.id)
        if visitor.id in self._performances:
            if not (performance := self._performances[visitor.id]):
                return []
            if not is_public(visitor) or stored != key_of(performance.measure, visitor.id):
                return self._around_unlisted(visitor, performance, stored)
        if not stored:
            return []
        place = count_before(self.index, stored)
        return self._between(place - NEIGHBOURS, place + NEIGHBOURS + 1)

    def _around_unlisted(
        self, visitor: Player, performance: Performance, stored: bytes | None
    ) -> list[Row]:
        """For a performance that is not on the board. The visitor's outdated row may still be."""
        place, reach = self._count_better(performance.measure), NEIGHBOURS + (stored is not None)
        above, below = (
            [row for row in self._between(*span) if row.cells.player_id != visitor.id]
            for span in ((place - reach, place), (place, place + reach))
        )
        rank = place if stored and stored < key_of(performance.measure) else place + 1
        mine = Row(
            rank, cells_of(self.board, visitor, performance), would_be=not is_public(visitor)
        )
        return [*above[-NEIGHBOURS:], mine, *below[:NEIGHBOURS]]
