"""Deciding one position."""

from collections.abc import Callable
from functools import cache

from games.cards.engine.position import Position
from games.cards.engine.rules import MARTHA, STEVE, STEWART
from games.cards.engine.shuffle import deal
from games.cards.engine.steps import play_all
from games.cards.solver.attempts import decide
from games.cards.solver.beam import sweep
from games.cards.solver.prefilter import without_deadlocks
from games.cards.solver.search import LOST, WON
from games.cards.solver.shorten import shorten
from games.cards.solver.translate import engine_moves
from games.cards.solver.verdict import Outcome, Verdict
from games.cards.solver.weights import Weights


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
    stop = should_stop or (lambda: False)
    outcome, nodes, line = decide(position, max_nodes, stop)
    if outcome != WON:
        return Verdict(Outcome.LOST if outcome == LOST else Outcome.UNKNOWN, (), nodes)
    moves = tuple(engine_moves(position.rules, shorten(position, line, stop)))
    if not play_all(position, moves).is_won:
        raise AssertionError("The solver's line does not win.")
    return Verdict(Outcome.WON, moves, nodes)


@cache
def warm_up() -> None:
    """Compiles every kernel, or loads it from disk. Later calls do nothing."""
    solve(deal(MARTHA, "warm-up"))
    sweep(deal(STEVE, "warm-up"), Weights(), width=1, room=1, should_stop=lambda: False)
    without_deadlocks(STEWART, ["warm-up"])
