"""Following a winning line that is already known.

Two searches from neighbouring positions may each lead back to the other, so hints from fresh
searches could go round for ever. A hint from a known line always gets further along that line.
"""

from collections.abc import Sequence
from typing import NamedTuple

from games.cards.engine.moves import Move
from games.cards.engine.position import Position


class Line(NamedTuple):
    start: Position
    moves: Sequence[Move]


def follow(position: Position, *lines: Line | None) -> list[Move] | None:
    """Moves that win from a position on one of these lines, the first line by preference."""
    rests = (position.rules.words.rest_of_line(position, *line) for line in lines if line)
    return next(filter(None, rests), None)
