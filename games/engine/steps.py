"""Making a move, and taking it back."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from games.engine.cards import BELOW, FACE_DOWN, FACE_UP, Card, Pile, is_face_up
from games.engine.legality import check, foundation_for
from games.engine.moves import DEAL, FOUNDATION, TABLEAU, WASTE, Move
from games.engine.position import Position
from games.engine.rules import Stock


class Step(NamedTuple):
    """A move as it was made: enough to take it back without keeping the position before it."""

    move: Move
    turned_up: int  # How many cards it showed that had been hidden.
    foundation: int = 0  # The slot that it took a card to or from.


# A game in play keeps a step for each move, so equal steps are one object.
_step = cache(Step)


def make(position: Position, move: Move) -> tuple[Position, Step]:
    """The position after a move, and the step that led there. Raises IllegalMove."""
    run = check(position, move)
    if move == DEAL:
        return _deal(position)
    slot = move.source_pile if move.source == FOUNDATION else 0
    if move.target == FOUNDATION:
        slot = foundation_for(position, run[0]) or 0
    source = position.tableau[move.source_pile] if move.source == TABLEAU else ()
    turns = len(source) > len(run) and not is_face_up(source[-len(run) - 1])
    after = _carry(
        position,
        run,
        (move.source, slot if move.source == FOUNDATION else move.source_pile),
        (move.target, slot if move.target == FOUNDATION else move.target_pile),
    )
    if turns:
        after = _turn_top(after, move.source_pile, FACE_UP)
    return after, _step(move, int(turns), slot)


def play(position: Position, move: Move) -> Position:
    return make(position, move)[0]


def play_all(position: Position, moves: Iterable[Move]) -> Position:
    for move in moves:
        position = play(position, move)
    return position


def take_back(position: Position, step: Step) -> Position:
    """Exactly the position from which `step` led to this one."""
    move = step.move
    if move == DEAL:
        return _undeal(position, step.turned_up)
    if step.turned_up:
        position = _turn_top(position, move.source_pile, FACE_DOWN)
    if move.target == FOUNDATION:
        top = position.foundations[step.foundation]
        assert top is not None
        return _carry(
            position, (top,), (FOUNDATION, step.foundation), (move.source, move.source_pile)
        )
    run = position.tableau[move.target_pile][-move.cards :]
    return _carry(position, run, (TABLEAU, move.target_pile), (move.source, move.source_pile))


def _carry(
    position: Position, run: Pile, source: tuple[str, int], target: tuple[str, int]
) -> Position:
    tableau, foundations, waste = list(position.tableau), list(position.foundations), position.waste
    place, index = source
    if place == TABLEAU:
        tableau[index] = tableau[index][: -len(run)]
    elif place == WASTE:
        waste = waste[:-1]
    else:
        foundations[index] = BELOW[run[0]]
    place, index = target
    if place == TABLEAU:
        tableau[index] += run
    elif place == WASTE:
        waste += run
    else:
        foundations[index] = run[0]
    return Position(position.rules, tuple(tableau), tuple(foundations), position.stock, waste)


def _turn_top(position: Position, index: int, side: dict[Card, Card]) -> Position:
    tableau = list(position.tableau)
    tableau[index] = (*tableau[index][:-1], side[tableau[index][-1]])
    return position._replace(tableau=tuple(tableau))


def _deal(position: Position) -> tuple[Position, Step]:
    rules, tableau, _, stock, waste = position
    if not stock:
        return position._replace(stock=waste, waste=()), _step(DEAL, 0)
    if rules.stock is Stock.WASTE:
        dealt = stock[: rules.draw]
        waste += dealt
    else:
        dealt = stock[: len(tableau)]
        tableau = tuple(pile + dealt[index : index + 1] for index, pile in enumerate(tableau))
    after = Position(rules, tableau, position.foundations, stock[len(dealt) :], waste)
    return after, _step(DEAL, len(dealt))


def _undeal(position: Position, dealt: int) -> Position:
    rules, tableau, _, stock, waste = position
    if not dealt:
        return position._replace(stock=(), waste=stock)
    if rules.stock is Stock.WASTE:
        return position._replace(stock=waste[-dealt:] + stock, waste=waste[:-dealt])
    return position._replace(
        tableau=tuple(pile[:-1] for pile in tableau[:dealt]) + tableau[dealt:],
        stock=tuple(pile[-1] for pile in tableau[:dealt]) + stock,
    )
