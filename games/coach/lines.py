"""Following a winning line that is already known.

Two searches from neighbouring positions may each lead back to the other, so hints from fresh
searches could go round for ever. A hint from a known line always gets further along that line.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from games.cards.engine.cards import FACE_UP, Pile
from games.cards.engine.legality import IllegalMove
from games.cards.engine.moves import CELL, DEAL, FOUNDATION, Move
from games.cards.engine.position import Position
from games.cards.engine.steps import play


class Line(NamedTuple):
    start: Position
    moves: Sequence[Move]


def follow(position: Position, *lines: Line | None) -> list[Move] | None:
    """Moves that win from a position on one of these lines, the first line by preference.

    The position may have more cards up than the line has, as automatic play leaves it.
    """
    return next(filter(None, (_rest_of(line, position) for line in lines if line)), None)


def _rest_of(line: Line, position: Position) -> list[Move] | None:
    """From as far along as the position joins it. That may be its end, if it is only a plan."""
    expected = list(accumulate(line.moves, play, initial=line.start))
    for at in reversed(range(len(expected))):
        if _matches(position, expected[at]):
            rest = _adapt_moves(position, line.moves[at:], expected[at + 1 :])
            if rest is not None:
                return rest
    return None


def _adapt_moves(
    position: Position, moves: Sequence[Move], expected: Sequence[Position]
) -> list[Move] | None:
    """Moves after which `position` matches each expected one in turn."""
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
    # A cell that was emptied early is filled first, so the card may be in any of them.
    piles = range(len(position.cells)) if move.source == CELL else [move.source_pile]
    sizes = range(move.cards, 0, -1)
    yield from _legal(
        position, [move._replace(source_pile=at, cards=n) for at in piles for n in sizes]
    )
    yield None, position
    if move != DEAL and move.source != FOUNDATION:
        yield from _legal(position, [Move(move.source, at, FOUNDATION) for at in piles])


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
        and set(position.cells) <= {None, *goal.cells}
    )


def _is_subset(some: Pile, pile: Pile) -> bool:
    cards = map(FACE_UP.get, pile)
    return some == pile or all(FACE_UP[card] in cards for card in some)
