"""Following a winning line that is already known.

Two searches from neighbouring positions may each lead back to the other, so hints from fresh
searches could go round for ever. A hint from a known line always gets further along that line.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from games.engine.cards import FACE_UP, Pile
from games.engine.legality import IllegalMove
from games.engine.moves import DEAL, FOUNDATION, Move
from games.engine.position import Position
from games.engine.steps import play


class Line(NamedTuple):
    start: Position
    moves: Sequence[Move]


def follow(position: Position, *lines: Line | None) -> list[Move] | None:
    """Moves that win from a position on one of these lines, the first line by preference.

    The position may have more cards up than the line has, as automatic play leaves it.
    """
    for start, moves in filter(None, lines):
        stops = list(accumulate(moves, play, initial=start))
        for at in reversed(range(len(moves))):
            joins = _is_ahead(position, stops[at])
            if joins and (rest := _shadow(position, moves[at:], stops[at + 1 :])):
                return rest
    return None


def _shadow(
    position: Position, moves: Sequence[Move], stops: Sequence[Position]
) -> list[Move] | None:
    """Keeps level with each stop, or ahead of it. The last stop is won, so that wins too."""
    made = []
    for move, stop in zip(moves, stops, strict=True):
        for stand_in, after in _stand_ins(position, move):
            if _is_ahead(after, stop):
                made.append(stand_in)
                position = after
                break
        else:
            return None
    return list(filter(None, made))


def _stand_ins(position: Position, move: Move) -> Iterator[tuple[Move | None, Position]]:
    """The move; the same without cards that have gone up; no move; or its card sent up too."""
    yield from _legal(position, [move._replace(cards=n) for n in range(move.cards, 0, -1)])
    yield None, position
    if move != DEAL and move.source != FOUNDATION:
        yield from _legal(position, [Move(move.source, move.source_pile, FOUNDATION)])


def _legal(position: Position, moves: list[Move]) -> Iterator[tuple[Move, Position]]:
    for move in moves:
        with suppress(IllegalMove):
            yield move, play(position, move)


def _is_ahead(position: Position, stop: Position) -> bool:
    """Whether the two are alike, but for cards that `position` has sent to the foundations."""
    return (
        all(map(_is_within, position.tableau, stop.tableau))
        and _is_within(position.waste, stop.waste)
        and _is_within(position.stock, stop.stock)
    )


def _is_within(some: Pile, pile: Pile) -> bool:
    cards = map(FACE_UP.get, pile)
    return some == pile or all(FACE_UP[card] in cards for card in some)
