"""Moves on a board, each packed into one number, and how they are made and taken back."""

from games.cards.building.solver.board import (
    FACE,
    FOUNDATION,
    STOCK,
    TALON,
    Board,
    count_bits,
    is_in_run,
    put,
    top,
)
from games.cards.solver.kernel import routine, wide

NO_MOVE = 0
DEAL_ROW = STOCK | STOCK << 8 | 1 << 16


@routine
def encode(source: int, target: int, count: int) -> int:
    """`count` is how many cards move or, from the talon, how many deals come first."""
    return source | target << 8 | count << 16


@routine
def then_up(move: int, foundation: int) -> int:
    """The move, followed at once by the card that it uncovers going to this foundation."""
    return move | foundation << 24


@routine
def decode(move: int) -> tuple[int, int, int, int]:
    """The source, the target, the count, and the foundation of `then_up` or 0."""
    return move & 255, move >> 8 & 255, move >> 16 & 255, move >> 24


@routine
def length(move: int) -> int:
    """How many moves a player makes for this one."""
    source, _, count, foundation = decode(move)
    return 1 + (count if source >= TALON else foundation > 0)


@routine
def lifted(board: Board, move: int) -> int:
    """The first card that a move lifts. 0 for DEAL_ROW."""
    source, _, count, _ = decode(move)
    if source == STOCK:
        return 0
    if source >= TALON:
        return int(board.stock[source - TALON])
    if source >= FOUNDATION:
        return int(4 * board.size[source] + (source & 3))
    return int(board.cards[source, board.size[source] - count + 1] & FACE)


@routine
def _send_off_run(board: Board, pile: int) -> None:
    """Moves a whole run, if the pile ends in one, to the first empty foundation."""
    height = wide(board.size[pile])
    if height < 13 or top(board, pile) >> 2 != 1:
        return
    for level in range(height - 11, height + 1):
        if not is_in_run(board, pile, level):
            return
    place = FOUNDATION
    while board.size[place]:
        place += 1
    board.size[place], board.size[pile] = 13, height - 13


@routine
def make(board: Board, move: int) -> None:
    source, target, count, foundation = decode(move)
    if source == STOCK:
        dealt = wide(board.size[STOCK])
        row = min(board.piles, board.stock_size - dealt)
        for pile in range(row):
            put(board, pile, board.stock[dealt + pile] & FACE)
            if board.runs_leave:
                _send_off_run(board, pile)
        board.size[STOCK] = dealt + row
        return
    if target >= FOUNDATION:
        board.size[target] += 1
    elif source >= FOUNDATION:
        put(board, target, lifted(board, move))
    else:
        for level in range(board.size[source] - count, board.size[source]):
            put(board, target, board.cards[source, level + 1] & FACE)
        if board.runs_leave:
            _send_off_run(board, target)
    if source >= TALON:
        bit = 1 << source - TALON
        board.talon ^= bit
        board.size[STOCK] = count_bits(board.talon & (bit - 1))
    else:
        board.size[source] -= count
    if foundation:
        board.size[source] -= 1
        board.size[foundation] += 1


@routine
def mark(board: Board) -> None:
    for place in range(TALON):
        board.marked_size[place] = board.size[place]
    board.marked_talon = board.talon


@routine
def rewind(board: Board) -> None:
    """Takes back the one move made since `mark`, which wrote only above the marked heights."""
    for place in range(TALON):
        board.size[place] = board.marked_size[place]
    board.talon = board.marked_talon
