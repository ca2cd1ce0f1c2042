"""Moves, and how they are written: `t3>t5x4`, `w>f`, `f2>t5`, `t3>c`, `deal`, `undo`."""

import re
from functools import lru_cache
from typing import NamedTuple

# The kinds of pile, by the letter that a move names them with. `places` has what each does.
TABLEAU, WASTE, FOUNDATION, CELL = "t", "w", "f", "c"

# How a move is written, by the kinds of pile that it is from and to.
_FORMS = {
    (TABLEAU, TABLEAU): "t{source}>t{target}{run}",
    (TABLEAU, FOUNDATION): "t{source}>f",
    (TABLEAU, CELL): "t{source}>c",
    (WASTE, TABLEAU): "w>t{target}",
    (WASTE, FOUNDATION): "w>f",
    (FOUNDATION, TABLEAU): "f{source}>t{target}",
    (CELL, TABLEAU): "c{source}>t{target}",
    (CELL, FOUNDATION): "c{source}>f",
}


class MalformedMove(ValueError):
    """The text is not a move in any position."""


class IllegalMove(ValueError):
    """A well-formed move that the position does not allow. The reason names no card."""


class Move(NamedTuple):
    """Piles count from 0 here, and from 1 when written."""

    source: str
    source_pile: int = 0
    target: str = ""
    target_pile: int = 0
    cards: int = 1

    def __str__(self) -> str:
        return _written(self) if self.target else self.source


DEAL = Move("deal")
UNDO = Move("undo")

_NUMBER = "[1-9][0-9]?"
_WRITTEN = re.compile(
    "|".join(_FORMS.values()).format(source=_NUMBER, target=_NUMBER, run=f"(?:x{_NUMBER})?")
)


@lru_cache(maxsize=4096)
def _written(move: Move) -> str:
    return _FORMS[move.source, move.target].format(
        source=move.source_pile + 1,
        target=move.target_pile + 1,
        run=f"x{move.cards}" if move.cards > 1 else "",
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
