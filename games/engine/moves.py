"""Moves, and how they are written: `t3>t5x4`, `w>f`, `f2>t5`, `deal`, `undo`."""

import re
from functools import lru_cache
from typing import NamedTuple

TABLEAU, WASTE, FOUNDATION = "t", "w", "f"


class MalformedMove(ValueError):
    """The text is not a move in any position."""


class Move(NamedTuple):
    """Piles count from 0 here, and from 1 when written."""

    source: str
    source_pile: int = 0
    target: str = ""
    target_pile: int = 0
    cards: int = 1

    def __str__(self) -> str:
        if not self.target:
            return self.source
        source = WASTE if self.source == WASTE else f"{self.source}{self.source_pile + 1}"
        target = FOUNDATION if self.target == FOUNDATION else f"t{self.target_pile + 1}"
        return f"{source}>{target}" + (f"x{self.cards}" if self.cards > 1 else "")


DEAL = Move("deal")
UNDO = Move("undo")

_NUMBER = "[1-9][0-9]?"
_WRITTEN = re.compile(
    rf"(?:t{_NUMBER}|w)>f|(?:[tf]{_NUMBER}|w)>t{_NUMBER}|t{_NUMBER}>t{_NUMBER}x{_NUMBER}"
)


@lru_cache(maxsize=4096)
def parse_move(text: str) -> Move:
    """The move that a text names, whatever its letter case and spacing."""
    written = "".join(text.split()).lower()
    if written in ("deal", "undo"):
        return DEAL if written == "deal" else UNDO
    if not _WRITTEN.fullmatch(written):
        raise MalformedMove(f"{text[:40]!r} is not a move. Moves look like t3>t5, t3>f or deal.")
    source, _, rest = written.partition(">")
    target, _, cards = rest.partition("x")
    return Move(
        source[0], int(source[1:] or 1) - 1, target[0], int(target[1:] or 1) - 1, int(cards or 1)
    )
