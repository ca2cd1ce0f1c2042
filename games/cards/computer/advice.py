"""The computer's opinion of a position, from what its player has seen.

A chance is an estimate of how often a careful player would win. The same sight always gets the
same answer.
"""

from collections.abc import Sequence
from typing import NamedTuple

from games.cards.computer.family import Line, computer_of
from games.cards.computer.sight import Sight


class Choice(NamedTuple):
    moves: Line  # One move, or in Klondike the deals that lead to it too.
    chance: float


def chance(sight: Sight) -> float:
    return choices(sight, [()])[0].chance


def choices(sight: Sight, among: Sequence[Line] | None = None) -> list[Choice]:
    """Best first, all judged on the same guesses: these lines, or else the moves worth trying.

    A line may turn a card up only by its last move.
    """
    computer = computer_of(sight.now.rules)
    lines = computer.worth_trying(sight.now) if among is None else among
    found = map(Choice, lines, computer.chances(sight, lines))
    return sorted(found, key=lambda choice: -choice.chance)
