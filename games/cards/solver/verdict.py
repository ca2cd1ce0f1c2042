"""What the solver answers. Importing this does not load Numba."""

from dataclasses import dataclass
from enum import StrEnum, auto

from games.cards.engine.moves import Move
from games.cards.engine.position import Position


class Outcome(StrEnum):
    WON = auto()
    LOST = auto()  # Proved: no line wins, even knowing every card.
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class Verdict:
    result: Outcome
    moves: tuple[Move, ...]  # A winning line, if the result is `won`.
    nodes: int  # How many positions were searched.


class Difficulty(StrEnum):
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()

    @classmethod
    def from_wins(cls, won: int, medium: int, easy: int) -> "Difficulty":
        """By weak players' wins, and the wins from which a deal is medium and easy."""
        if won < medium:
            return cls.HARD
        return cls.MEDIUM if won < easy else cls.EASY


@dataclass(frozen=True, slots=True)
class Proof:
    """A deal that can be won: `position` is the plain shuffle of `seed`."""

    seed: str
    position: Position
    solution: tuple[Move, ...]
    difficulty: Difficulty
