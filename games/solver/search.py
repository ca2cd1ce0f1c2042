"""Weighted best-first search. It drops no position, so empty queues prove a loss.

Dealing a row makes any position look worse, so positions compete only with those that have as
many rows left, and the queues take turns.
"""

import numpy as np
from numpy.typing import NDArray

from games.solver.board import Board, cost_of, is_won, key_of, rows_left
from games.solver.choices import list_moves
from games.solver.kernel import kernel, routine, wide
from games.solver.memory import Memory, is_full, is_new, pop, push
from games.solver.moves import NO_MOVE, length, make, mark, rewind
from games.solver.packing import Bytes, pack, unpack

PAUSED, WON, LOST, FULL = range(4)


@routine
def _begin(board: Board, memory: Memory, start: Bytes) -> None:
    unpack(board, start, 0)
    memory.tally[0].stored = pack(board, memory.store, 0)
    memory.nodes[0].link = 0
    is_new(memory.seen, key_of(board))
    push(memory, rows_left(board), 0, 0, NO_MOVE, 0)


@routine
def _expand(board: Board, memory: Memory, index: int) -> None:
    """Queues each new position that is one move away."""
    count = list_moves(board)
    mark(board)
    for choice in range(count):
        move = board.moves[choice]
        make(board, move)
        if is_new(memory.seen, key_of(board)):
            depth = memory.nodes[index].depth + length(move)
            priority = cost_of(board) + board.weights.move * depth
            push(memory, rows_left(board), priority >> 2, index, move, depth)
        rewind(board)


@kernel
def advance(board: Board, memory: Memory, start: Bytes, steps: int) -> int:
    """Tries up to so many more positions. The first call begins from the packed `start`."""
    tally = memory.tally[0]
    if not tally.nodes:
        _begin(board, memory, start)
    for _ in range(steps):
        index = pop(memory)
        if not index:
            return LOST
        node = memory.nodes[index]
        unpack(board, memory.store, wide(memory.nodes[node.parent].link))
        make(board, wide(node.move))
        if is_won(board):
            tally.winner = index
            return WON
        if is_full(memory):
            return FULL
        queued = tally.nodes
        _expand(board, memory, index)
        if tally.nodes > queued:
            node.link = tally.stored
            tally.stored = pack(board, memory.store, tally.stored)
    return PAUSED


def winning_line(memory: Memory) -> NDArray[np.int64]:
    """The moves that led to the win."""
    parents, moves = memory.nodes["parent"], memory.nodes["move"]
    line, index = [], memory.tally["winner"][0]
    while parent := parents[index]:
        line.append(moves[index])
        index = parent
    return np.array(line[::-1], np.int64)
