"""Weighted best-first search. It drops no position, so empty queues prove a loss.

Dealing a row makes any position look worse, so positions compete only with those that have as
many rows left, and the queues take turns.
"""

from games.cards.building.solver.board import (
    FOUNDATION,
    TALON,
    Board,
    cost_of,
    is_won,
    key_of,
    rows_left,
)
from games.cards.building.solver.choices import list_moves
from games.cards.building.solver.dead_ends import is_dead_end
from games.cards.building.solver.deadlock import is_deadlocked
from games.cards.building.solver.memory import Memory, is_full, is_new, pop, prefetch_slot, push
from games.cards.building.solver.moves import NO_MOVE, decode, length, make, mark, rewind
from games.cards.building.solver.packing import pack, unpack
from games.cards.solver.kernel import kernel, routine, wide

PAUSED, WON, LOST, FULL = range(4)


@routine
def _expand(board: Board, memory: Memory, index: int) -> None:
    """Queues each new position that is one move away."""
    count = list_moves(board)
    mark(board)
    for choice in range(count):
        make(board, board.moves[choice])
        child = memory.children[choice]
        child.key, child.cost, child.rows = key_of(board), cost_of(board), rows_left(board)
        prefetch_slot(memory.seen, child.key)
        rewind(board)
    progress = memory.progress[0]
    queued, end = progress.nodes, pack(board, memory.store, progress.stored)
    for choice in range(count):
        child, move = memory.children[choice], board.moves[choice]
        if is_new(memory.seen, child.key):
            depth = memory.nodes[index].depth + length(move)
            priority = (child.cost + board.weights.move * depth) >> 2
            push(memory, wide(child.rows), priority, index, move, depth)
    if progress.nodes > queued:
        progress.stored = end


@routine
def _leads_nowhere(board: Board, move: int) -> bool:
    """Whether a move has led to a dead end. Few to or from a foundation do, so those pass."""
    source, target, _, _ = decode(move)
    is_worth_asking = source >= TALON or max(source, target) < FOUNDATION
    return bool(board.twins and is_worth_asking and is_dead_end(board))


@kernel
def advance(board: Board, memory: Memory, steps: int, thorough: bool) -> int:
    """Tries up to so many more positions. A search starts from what is first in `memory.store`.

    A thorough search spends longer on each position of Klondike, and goes no further from those
    that it sees to be lost. It finds the same line, after fewer positions.
    """
    progress = memory.progress[0]
    if not progress.nodes:
        push(memory, 0, 0, 0, NO_MOVE, 0)
    for _ in range(steps):
        index = pop(memory)
        if not index:
            return LOST
        node = memory.nodes[index]
        unpack(board, memory.store, wide(node.origin))
        make(board, wide(node.move))
        if is_won(board):
            progress.winner = index
            return WON
        if is_full(memory):
            return FULL
        if not node.parent:
            if is_deadlocked(board):
                return LOST
            is_new(memory.seen, key_of(board))
        if not (thorough and _leads_nowhere(board, wide(node.move))):
            _expand(board, memory, index)
    return PAUSED
