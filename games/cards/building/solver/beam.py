"""Beam search, for games that deal rows. It drops positions, so it finds wins and proves no loss.

A best-first search drowns here in the ways of trading runs between hosts, which all look alike.
A beam goes on a move at a time, keeping only the best positions, and only one of each outline:
see `_outline_of`. It plays until its best has stopped improving, then goes on from the best of
all the positions that a row would have led to along the way.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.cards.building.engine.position import Position
from games.cards.building.solver.board import (
    BUILDS,
    FACE,
    FOUNDATION,
    MOST_MOVES,
    STOCK,
    UNKNOWN,
    Board,
    cost_of,
    is_in_run,
    is_won,
    key_of,
)
from games.cards.building.solver.choices import foundation_for, list_moves
from games.cards.building.solver.memory import is_new, slot_of
from games.cards.building.solver.moves import DEAL_ROW, decode, make, mark, rewind
from games.cards.building.solver.packing import MOST_BYTES, Bytes, pack, unpack
from games.cards.building.solver.translate import board_for, packed
from games.cards.building.solver.weights import Weights
from games.cards.solver.kernel import kernel, routine, wide

# A step is a move from a kept position, and what it leads to. Each is a row with these columns,
# since NumPy is slow to join and select records.
Steps: TypeAlias = NDArray[np.int64]
PARENT, MOVE, DEPTH, COST, OUTLINE = COLUMNS = range(5)

# Moves without a better position, before a row is dealt and before the search is given up.
PATIENCE, LAST_PATIENCE = 6, 12
MOST_LAYERS = 320  # Full layers that there is room for. Few wins take more moves.
STEPS_BETWEEN_POLLS = 256


class Sweep(NamedTuple):
    line: list[int]  # The board's moves to the win, if it found one.
    nodes: int
    narrow: bool  # Whether a wider beam would have kept more positions.


def sweep(
    position: Position, weights: Weights, width: int, room: int, should_stop: Callable[[], bool]
) -> Sweep:
    """Searches until it wins, the beam dies out, `room` positions are seen, or it should stop."""
    beam, stalled, best = _Beam(position, weights, width), 0, None
    layer, rows = np.zeros((1, len(COLUMNS)), np.int64), []  # No move, from the start.
    while len(layer):
        found = []
        for first in range(0, len(layer), STEPS_BETWEEN_POLLS):
            found.append(beam.take(layer[first : first + STEPS_BETWEEN_POLLS]))
            if beam.line or beam.nodes >= room or beam.is_full() or should_stop():
                return Sweep(beam.line, beam.nodes, beam.narrow)
        steps = np.concatenate(found)
        deals = steps[:, MOVE] == DEAL_ROW
        if deals.any():
            rows.append(steps[deals])
        layer, stalled = beam.best_of(steps[~deals]), stalled + 1
        if len(layer) and (best is None or layer[0, COST] < best):
            best, stalled = layer[0, COST], 0
        if not len(layer) or stalled >= (PATIENCE if rows else LAST_PATIENCE):
            layer = beam.best_of(np.concatenate([layer[:0], *rows]))
            rows, stalled, best = [], 0, None
    return Sweep([], beam.nodes, beam.narrow)


class _Beam:
    """The positions kept so far, each with the step that led to it. Position 0 is the start."""

    def __init__(self, position: Position, weights: Weights, width: int) -> None:
        room, start = (MOST_LAYERS + 1) * width + 1, packed(position)
        self.line: list[int] = []
        self.nodes, self.narrow = 0, False
        self._board, self._width, self._price = board_for(position, weights), width, weights.move
        self._seen = np.zeros(1 << (room * 4 // 3).bit_length(), np.uint64)
        self._steps, self._kept = np.empty((room, len(COLUMNS)), np.int64), 1
        self._store = np.empty(room * MOST_BYTES, np.uint8)
        self._store[: len(start)] = start
        self._found = np.empty((STEPS_BETWEEN_POLLS * MOST_MOVES, len(COLUMNS)), np.int64)

    def is_full(self) -> bool:
        return self._kept > MOST_LAYERS * self._width

    def take(self, steps: Steps) -> Steps:
        """Keeps the positions that these steps lead to, and gives the steps onward from them."""
        first, self._kept = self._kept, self._kept + len(steps)
        self._steps[first : self._kept] = steps
        count, winner = _take(self._board, steps, first, self._store, self._seen, self._found)
        self.nodes += count
        while winner > 1:
            self.line.insert(0, self._steps.item(winner, MOVE))
            winner = self._steps.item(winner, PARENT)
        return self._found[:count].copy()

    def best_of(self, steps: Steps) -> Steps:
        """As many steps as the beam holds, the best first, and no two with the same outline."""
        order = (steps[:, COST] + self._price * steps[:, DEPTH]).argsort(kind="stable")
        _, firsts = np.unique(steps[order, OUTLINE], return_index=True)
        self.narrow |= len(firsts) > self._width
        return steps[order[np.sort(firsts)[: self._width]]]


@routine
def _outline_of(board: Board) -> int:
    """A hash of the cards that are up, and of those that lie on no card that takes them.

    Positions with the same outline have dug as far, and differ in which hosts hold which runs.
    """
    outline = 0
    for slot in range(board.slots):
        outline = outline * 67 + board.size[FOUNDATION + slot]
    for pile in range(board.piles):
        under = UNKNOWN
        for level in range(1, board.size[pile] + 1):
            card = wide(board.cards[pile, level])
            outline = outline if board.fit[under, card] & BUILDS else outline * 67 + card
            under = card & FACE
    return int(outline)


@routine
def _is_idle(board: Board, move: int) -> bool:
    """Whether a move takes a card back, or splits a run above a card that cannot go up."""
    source, target, count, _ = decode(move)
    if source >= STOCK or target >= FOUNDATION:
        return source >= FOUNDATION
    level = board.size[source] - count
    return is_in_run(board, source, level + 1) and not foundation_for(
        board, board.cards[source, level] & FACE
    )


@kernel
def _take(
    board: Board, steps: Steps, first: int, store: Bytes, seen: NDArray[np.uint64], found: Steps
) -> tuple[int, int]:
    """Stores where the steps lead, as positions from `first` on, and lists the steps onward.

    Gives how many of those it wrote into `found`, and the position that is won or else 0.
    """
    count = 0
    for index in range(first, first + len(steps)):
        step = steps[index - first]
        unpack(board, store, step[PARENT] * MOST_BYTES)
        make(board, step[MOVE])
        if is_won(board):
            return count, index
        is_new(seen, key_of(board))
        pack(board, store, index * MOST_BYTES)
        mark(board)
        for choice in range(list_moves(board)):
            move = board.moves[choice]
            if not _is_idle(board, move):
                make(board, move)
                if not seen[slot_of(seen, key_of(board))]:
                    onward = found[count]
                    onward[PARENT], onward[MOVE], onward[DEPTH] = index, move, step[DEPTH] + 1
                    onward[COST], onward[OUTLINE] = cost_of(board), _outline_of(board)
                    count += 1
                rewind(board)
    return count, 0
