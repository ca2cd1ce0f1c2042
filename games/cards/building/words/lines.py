"""Joining a known line from a position that has more cards up, as automatic play leaves it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate

from games.cards.building.engine.moves import CELL, FOUNDATION
from games.cards.building.engine.position import Position
from games.cards.building.engine.steps import play
from games.cards.engine.cards import FACE_UP, Pile
from games.cards.engine.moves import DEAL, IllegalMove, Move


def rest_of_line(position: Position, start: Position, moves: Sequence[Move]) -> list[Move] | None:
    """From as far along as the position joins it. That may be its end, if it is only a plan."""
    expected = list(accumulate(moves, play, initial=start))
    for at in reversed(range(len(expected))):
        if _matches(position, expected[at]):
            rest = _adapt_moves(position, moves[at:], expected[at + 1 :])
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
