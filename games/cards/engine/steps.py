"""Making a move, and taking it back."""

from collections.abc import Iterable
from functools import reduce
from typing import cast

from games.cards.engine.family import Step
from games.cards.engine.moves import Move
from games.cards.engine.position import P


def make(position: P, move: Move) -> tuple[P, Step]:
    """The position after a move, and the step that led there. Raises IllegalMove."""
    return position.rules.engine.make(position, move)


def play(position: P, move: Move) -> P:
    return make(position, move)[0]


def play_all(position: P, moves: Iterable[Move]) -> P:
    return reduce(play, moves, position)


def take_back(position: P, step: Step) -> P:
    """Exactly the position from which `step` led to this one."""
    return cast(P, position.rules.engine.take_back(position, step))
