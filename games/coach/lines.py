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
        expected = list(accumulate(moves, play, initial=start))
        for at in reversed(range(len(moves))):
            joins = _matches(position, expected[at])
            if joins and (rest := _adapt_moves(position, moves[at:], expected[at + 1 :])):
                return rest
    return None


def _adapt_moves(
    position: Position, moves: Sequence[Move], expected: Sequence[Position]
) -> list[Move] | None:
    """Moves after which `position` matches each expected one in turn. The last is a win."""
    made = []
    for move, goal in zip(moves, expected, strict=True):
        for substitute, after in _substitutes(position, move):
            if _matches(after, goal):
                made.append(substitute)
                position = after
                break
        else:
            return None
    return list(filter(None, made))


def _substitutes(position: Position, move: Move) -> Iterator[tuple[Move | None, Position]]:
    """What to try for a move: itself, with fewer cards, no move, or its card to a foundation."""
    yield from _legal(position, [move._replace(cards=n) for n in range(move.cards, 0, -1)])
    yield None, position
    if move != DEAL and move.source != FOUNDATION:
        yield from _legal(position, [Move(move.source, move.source_pile, FOUNDATION)])


def _legal(position: Position, moves: list[Move]) -> Iterator[tuple[Move, Position]]:
    for move in moves:
        with suppress(IllegalMove):
            yield move, play(position, move)


def _matches(position: Position, goal: Position) -> bool:
    """Whether the two are alike, but for cards that `position` has sent to the foundations."""
    return (
        all(map(_is_subset, position.tableau, goal.tableau))
        and _is_subset(position.waste, goal.waste)
        and _is_subset(position.stock, goal.stock)
    )


def _is_subset(some: Pile, pile: Pile) -> bool:
    cards = map(FACE_UP.get, pile)
    return some == pile or all(FACE_UP[card] in cards for card in some)
