"""What a family gives to the solver. See engine/family.py."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, cast

from games.cards.engine.family import P, Rules, part_of
from games.cards.solver.verdict import Verdict


@dataclass(frozen=True, slots=True)
class Solver(Generic[P]):
    solve: Callable[[P, int | None, Callable[[], bool]], Verdict]  # As `solve.solve`.
    is_hopeless: Callable[[P], bool]  # Whether a glance proves it lost.
    warm_up: Callable[[], object]  # Calls each of its kernels.
    # These seeds in order, less some whose shuffles are lost, if that is cheaper in bulk.
    sift: Callable[[Any, Sequence[str]], Sequence[str]] = lambda rules, seeds: seeds


def solver_of(rules: Rules) -> Solver[Any]:
    return cast(Solver[Any], part_of(rules.family, "solver"))
