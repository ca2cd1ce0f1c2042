"""What a family gives to the computer player. See engine/family.py."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, cast

from games.cards.computer.sight import Sight
from games.cards.engine.family import P, Rules, part_of
from games.cards.engine.moves import Move
from games.cards.solver.verdict import Difficulty

Line = tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Computer(Generic[P]):
    """Only `grade` is given a true position. The others have a Sight, or its `now`."""

    plan: Callable[[Sight, int, int], list[Move]]  # By level and seed, as `Player.plan`.
    worth_trying: Callable[[P], list[Line]]
    chances: Callable[[Sight, Sequence[Line]], list[float]]  # Of a win after each line.
    grade: Callable[[P], Difficulty]
    # For a fair deal: the levels that try it, in the order that finds a win soonest, and the
    # positions that the solver has to better their line.
    levels_tried: Callable[[Any], Sequence[int]]
    budget: Callable[[Any], int]
    # For a rival: the moves that it weighs, and for how many times the usual time; one that it
    # makes without weighing any; and one that it can take back having learnt nothing.
    options: Callable[[P], list[Move]]
    care: Callable[[Any], int]
    is_routine: Callable[[P, Move], bool]
    shows_nothing: Callable[[P, Move], bool]
    warm_up: Callable[[], object]  # Calls each of its kernels.


def computer_of(rules: Rules) -> Computer[Any]:
    return cast(Computer[Any], part_of(rules.family, "computer"))
