"""Running the solver, or the plain search, on deals with a limit on CPU time."""

from collections.abc import Callable, Iterable
from time import process_time
from typing import NamedTuple

from games.cards.building.engine.position import Position
from games.cards.building.solver.attempts import decide
from games.cards.building.solver.moves import length
from games.cards.building.solver.search import LOST, WON
from games.cards.solver.solve import solve
from games.cards.solver.verdict import Outcome
from tests.solver.plain import explore


class Run(NamedTuple):
    result: Outcome
    nodes: int
    seconds: float
    moves: int = 0


def _after(seconds: float) -> Callable[..., bool]:
    deadline = process_time() + seconds
    return lambda *_: process_time() >= deadline


def by_solver(position: Position, seconds: float) -> Run:
    began = process_time()
    verdict = solve(position, should_stop=_after(seconds))
    return Run(verdict.result, verdict.nodes, process_time() - began, len(verdict.moves))


def by_search_alone(position: Position, seconds: float) -> Run:
    """The solver without what follows a win: shortening, and the engine's replay."""
    began = process_time()
    outcome, nodes, line = decide(position, None, _after(seconds))
    result = {WON: Outcome.WON, LOST: Outcome.LOST}.get(outcome, Outcome.UNKNOWN)
    return Run(result, nodes, process_time() - began, sum(map(length, line)))


def by_plain_search(position: Position, seconds: float) -> Run:
    began = process_time()
    result, nodes = explore(position, _after(seconds))
    return Run(result, nodes, process_time() - began)


def count(runs: Iterable[Run], result: Outcome) -> int:
    return sum(run.result is result for run in runs)


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_head(*cells: str) -> None:
    print_row(*cells)
    print_row(*["---"] * len(cells))
