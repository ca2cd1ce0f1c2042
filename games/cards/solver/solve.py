"""Deciding one position."""

from collections.abc import Callable

from games.cards.engine.position import Position
from games.cards.engine.rules import ONE_OF_EACH_FAMILY, Rules
from games.cards.engine.steps import play_all
from games.cards.solver.family import solver_of
from games.cards.solver.verdict import Outcome, Verdict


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
    verdict = solver_of(position.rules).solve(position, max_nodes, should_stop or (lambda: False))
    if verdict.result is Outcome.WON and not play_all(position, verdict.moves).is_won:
        raise AssertionError("The solver's line does not win.")
    return verdict


def is_hopeless(position: Position) -> bool:
    """Whether a glance proves it lost."""
    return solver_of(position.rules).is_hopeless(position)


def warm_up(*games: Rules) -> None:
    """Compiles the kernels of these games or of all, or loads them. Later calls do nothing."""
    for rules in games or ONE_OF_EACH_FAMILY:
        solver_of(rules).warm_up()
