"""Deciding one position."""

from collections.abc import Callable

from games.engine.position import Position
from games.engine.rules import MARTHA, STEWART
from games.engine.shuffle import deal
from games.engine.steps import play_all
from games.solver.attempt import attempt
from games.solver.grade import ease
from games.solver.screen import screen
from games.solver.search import FULL, LOST, WON
from games.solver.shorten import shorten
from games.solver.translate import engine_moves
from games.solver.verdict import Result, Verdict
from games.solver.weights import weights_for

# Each attempt's room in positions, and what the weight of a move is divided by. Starting again
# keeps small searches small, and a search that is greedier often escapes where another stuck.
ATTEMPTS = ((3_000, 1), (100_000, 1), (300_000, 4), (10_000_000, 2))


def solve(
    position: Position,
    *,
    max_nodes: int | None = None,
    should_stop: Callable[[], bool] | None = None,
) -> Verdict:
    """Whether someone who knows every card can win the position, and how.

    The result is `unknown` once `max_nodes` positions are searched, memory is full, or
    `should_stop`, which is asked every few milliseconds, says so. Unless it does, the verdict
    is the same on every machine. Threads may call this at once: searches share nothing.
    """
    stop, nodes = should_stop or (lambda: False), 0
    weights = weights_for(position.rules)
    for room, haste in ATTEMPTS:
        if max_nodes is not None and (room := min(room, max_nodes - nodes)) <= 0:
            break
        hasty = weights._replace(move=weights.move // haste)
        outcome, searched, line = attempt(position, hasty, room, stop)
        nodes += searched
        if outcome == WON:
            moves = tuple(engine_moves(shorten(position, line, stop)))
            if not play_all(position, moves).is_won:
                raise AssertionError("The solver's line does not win.")
            return Verdict(Result.WON, moves, nodes)
        if outcome == LOST:
            return Verdict(Result.LOST, (), nodes)
        if outcome != FULL or stop():
            break
    return Verdict(Result.UNKNOWN, (), nodes)


def warm_up() -> None:
    """Compiles every kernel, or loads it from disk."""
    winnable = deal(MARTHA, "warm-up")
    solve(winnable)
    ease(winnable)
    screen(STEWART, ["warm-up"])
