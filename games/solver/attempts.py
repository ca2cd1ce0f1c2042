"""Running searches, each with more memory than the last, until one decides."""

from collections.abc import Callable
from typing import NamedTuple

from games.engine.position import Position
from games.solver.memory import allocate, line_to
from games.solver.search import FULL, PAUSED, advance
from games.solver.translate import board_for, packed
from games.solver.weights import Weights, weights_for

# Each attempt's room in positions, and what the weight of a move is divided by. Starting again
# keeps small searches small, and a search that is greedier often escapes where another stuck.
ATTEMPTS = ((3_000, 1), (100_000, 1), (300_000, 4), (10_000_000, 2))
STEPS_BETWEEN_POLLS = 1000


class Attempt(NamedTuple):
    outcome: int  # As `search.advance` gives it.
    nodes: int
    line: list[int]  # The board's moves to the win, if there is one.


def decide(position: Position, max_nodes: int | None, should_stop: Callable[[], bool]) -> Attempt:
    """The last attempt made, with the positions that all of them searched."""
    weights, nodes = weights_for(position.rules), 0
    for room, haste in ATTEMPTS:
        if max_nodes is not None and (room := min(room, max_nodes - nodes)) <= 0:
            break
        last = attempt(position, weights._replace(move=weights.move // haste), room, should_stop)
        nodes += last.nodes
        if last.outcome != FULL or should_stop():
            return last._replace(nodes=nodes)
    return Attempt(FULL, nodes, [])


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
    [progress] = memory.progress
    return Attempt(outcome, int(progress["nodes"]), line_to(memory, int(progress["winner"])))
