"""One search, with fixed weights and a fixed amount of memory."""

from collections.abc import Callable
from typing import NamedTuple

from games.engine.position import Position
from games.solver.memory import Memory, allocate
from games.solver.search import PAUSED, advance
from games.solver.translate import board_for, packed
from games.solver.weights import Weights

STEPS_BETWEEN_POLLS = 1000


class Attempt(NamedTuple):
    outcome: int  # As `search.advance` gives it.
    nodes: int
    line: list[int]  # The board's moves to the win, if there is one.


def attempt(
    position: Position, weights: Weights, room: int, should_stop: Callable[[], bool]
) -> Attempt:
    """Searches until the position is decided, `room` positions are seen, or it should stop."""
    rows = 0 if position.rules.draw else -(-len(position.stock) // len(position.tableau))
    board, memory, start = board_for(position, weights), allocate(room, rows), packed(position)
    memory.store[: len(start)] = start
    outcome = advance(board, memory, STEPS_BETWEEN_POLLS)
    while outcome == PAUSED and not should_stop():
        outcome = advance(board, memory, STEPS_BETWEEN_POLLS)
    return Attempt(outcome, int(memory.tally["nodes"][0]), _winning_line(memory))


def _winning_line(memory: Memory) -> list[int]:
    parents, moves = memory.nodes["parent"], memory.nodes["move"]
    line, index = [], memory.tally["winner"][0]
    while index and parents[index]:
        line.append(int(moves[index]))
        index = parents[index]
    return line[::-1]
