"""Moves, and how they are written. `deal` and `undo` are every family's."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from games.cards.engine.rules import engines


class MalformedMove(ValueError):
    """The text is not a move in any position."""


class IllegalMove(ValueError):
    """A well-formed move that the position does not allow. The reason names no card."""


class Move(NamedTuple):
    """`source` and `target` are kinds of pile. Piles count from 0 here, and from 1 when written."""

    source: str
    source_pile: int = 0
    target: str = ""
    target_pile: int = 0
    cards: int = 1

    def __str__(self) -> str:
        return _written(self) if self.target else self.source


DEAL = Move("deal")
UNDO = Move("undo")


def standing_indexes(moves: Iterable[Move]) -> list[int]:
    """Of the moves that no undo has taken back."""
    standing: list[int] = []
    for index, move in enumerate(moves):
        if move == UNDO:
            standing.pop()
        else:
            standing.append(index)
    return standing


@lru_cache(maxsize=4096)
def _written(move: Move) -> str:
    return next(filter(None, (engine.write_move(move) for engine in engines())))


@lru_cache(maxsize=4096)
def parse_move(text: str) -> Move:
    """The move of any game that a text names, whatever its letter case and spacing."""
    written = "".join(text.split()).lower()
    if written in ("deal", "undo"):
        return DEAL if written == "deal" else UNDO
    if move := next(filter(None, (engine.read_move(written) for engine in engines())), None):
        return move
    raise MalformedMove(f"{text[:40]!r} is not a move. Moves look like t3>t5, t3>f or deal.")
