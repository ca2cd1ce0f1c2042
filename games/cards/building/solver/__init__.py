"""The family's solver. One set of kernels serves all its games."""

from collections.abc import Callable
from functools import cache

from games.cards.building.engine.position import Position
from games.cards.building.engine.shuffle import deal
from games.cards.building.rules import MARTHA, STEVE, STEWART
from games.cards.building.solver import attempts, beam, prefilter, search, shorten, translate
from games.cards.building.solver.weights import Weights
from games.cards.solver.family import Solver
from games.cards.solver.verdict import Outcome, Verdict

GLANCE = 1_000  # Positions.


def _solve(position: Position, max_nodes: int | None, should_stop: Callable[[], bool]) -> Verdict:
    outcome, nodes, line = attempts.decide(position, max_nodes, should_stop)
    if outcome != search.WON:
        return Verdict(Outcome.LOST if outcome == search.LOST else Outcome.UNKNOWN, (), nodes)
    moves = translate.engine_moves(position.rules, shorten.shorten(position, line, should_stop))
    return Verdict(Outcome.WON, tuple(moves), nodes)


def _is_hopeless(position: Position) -> bool:
    return attempts.decide(position, GLANCE, lambda: False).outcome == search.LOST


@cache
def _warm_up() -> None:
    _solve(deal(MARTHA, "warm-up"), None, lambda: False)
    beam.sweep(deal(STEVE, "warm-up"), Weights(), width=1, room=1, should_stop=lambda: False)
    prefilter.without_deadlocks(STEWART, ["warm-up"])


SOLVER = Solver(_solve, _is_hopeless, _warm_up, sift=prefilter.without_deadlocks)
