"""Deciding one position."""

from collections.abc import Callable

from games.engine.position import Position
from games.engine.rules import STEWART
from games.engine.shuffle import deal
from games.engine.steps import play_all
from games.solver.memory import allocate
from games.solver.search import LOST, PAUSED, WON, advance, winning_line
from games.solver.translate import board_for, engine_moves, packed
from games.solver.verdict import Result, Verdict
from games.solver.weights import weights_for

ATTEMPTS = (2_000, 45_000, 380_000, 12_000_000)
STEPS_BETWEEN_POLLS = 1000


def solve(
    position: Position,
    *,
    max_nodes: int | None = None,
    should_stop: Callable[[], bool] | None = None,
) -> Verdict:
    """Whether the position can be won by someone who knows every card, and how."""
    rows = 0 if position.rules.draw else -(-len(position.stock) // len(position.tableau))
    start, nodes = packed(position), 0
    for room in ATTEMPTS:
        if max_nodes is not None and (room := min(room, max_nodes - nodes)) <= 0:
            break
        board, memory = board_for(position, weights_for(position.rules)), allocate(room, rows)
        while (outcome := advance(board, memory, start, STEPS_BETWEEN_POLLS)) == PAUSED:
            if should_stop and should_stop():
                break
        nodes += int(memory.tally["nodes"][0])
        if outcome == WON:
            moves = tuple(engine_moves(winning_line(memory).tolist()))
            if not play_all(position, moves).is_won:
                raise AssertionError("The solver's line does not win.")
            return Verdict(Result.WON, moves, nodes)
        if outcome == LOST:
            return Verdict(Result.LOST, (), nodes)
        if outcome == PAUSED:
            break
    return Verdict(Result.UNKNOWN, (), nodes)


def warm_up() -> None:
    """Compiles the kernels, or loads them from disk."""
    solve(deal(STEWART, "warm-up"))
