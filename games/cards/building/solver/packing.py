"""A board's position as a short string of bytes: its sizes, its talon, then its piles' cards."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.cards.building.solver.board import FOUNDATION, STOCK, Board, put
from games.cards.solver.kernel import routine, wide

Bytes: TypeAlias = NDArray[np.uint8]

MOST_BYTES = 136


@routine
def talon_bytes(board: Board) -> int:
    return int(board.stock_size + 7) >> 3 if board.draw else 0


@routine
def pack(board: Board, store: Bytes, at: int) -> int:
    """Writes the position at an offset, and returns the offset after it."""
    for place in range(STOCK, FOUNDATION + board.slots):
        store[at] = board.size[place]
        at += 1
    for byte in range(talon_bytes(board)):
        store[at] = board.talon >> 8 * byte & 255
        at += 1
    for pile in range(board.piles + board.cells):
        height = wide(board.size[pile])
        store[at] = height
        for level in range(1, height + 1):
            store[at + level] = board.cards[pile, level]
        at += height + 1
    return at


@routine
def unpack(board: Board, store: Bytes, at: int) -> None:
    for place in range(STOCK, FOUNDATION + board.slots):
        board.size[place] = store[at]
        at += 1
    board.talon = 0
    for byte in range(talon_bytes(board)):
        board.talon |= wide(store[at]) << 8 * byte
        at += 1
    for pile in range(board.piles + board.cells):
        height = wide(store[at])
        # Positions searched one after another share most of their cards.
        kept, most = 0, min(height, board.size[pile])
        while kept < most and board.cards[pile, kept + 1] == store[at + kept + 1]:
            kept += 1
        board.size[pile] = kept
        for level in range(kept + 1, height + 1):
            put(board, pile, store[at + level] & 127)
        at += height + 1
