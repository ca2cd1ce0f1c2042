"""Making a move, and taking it back."""

from functools import cache
from typing import NamedTuple

from games.cards.building.engine.goals import Departure, bring_back, send_off_runs
from games.cards.building.engine.legality import judge
from games.cards.building.engine.moves import FOUNDATION, TABLEAU
from games.cards.building.engine.places import PLACES, carry, turn_top
from games.cards.building.engine.position import Position
from games.cards.building.rules import Stock
from games.cards.engine.cards import FACE_DOWN, FACE_UP, is_face_up
from games.cards.engine.moves import DEAL, Move


class Step(NamedTuple):
    move: Move
    turned_up: int  # How many hidden cards it showed, apart from those under its departures.
    slot: int = 0  # The foundation that it took a card to or from, or the cell that it filled.
    departures: tuple[Departure, ...] = ()

    @property
    def shown(self) -> int:
        """How many hidden cards it showed in all."""
        if not self.departures:
            return self.turned_up
        return self.turned_up + sum(each.turned_up for each in self.departures)


# A game in play keeps a step for each move, so equal steps are one object.
_step = cache(Step)


def make(position: Position, move: Move) -> tuple[Position, Step]:
    """The position after a move, and the step that led there. Raises IllegalMove."""
    run, landing = judge(position, move)
    source, index, target, _, cards = move
    if not run:
        after, turned_up = _deal(position)
    else:
        after = carry(position, run, PLACES[source], index, PLACES[target], landing)
        pile = position.tableau[index] if source == TABLEAU else ()
        if turned_up := int(len(pile) > cards and not is_face_up(pile[-cards - 1])):
            after = turn_top(after, index, FACE_UP)
    slot = index if source == FOUNDATION else 0 if target == TABLEAU else landing
    after, departures = send_off_runs(after)
    return after, _step(move, turned_up, slot, departures)


def play(position: Position, move: Move) -> Position:
    return make(position, move)[0]


def take_back(position: Position, step: Step) -> Position:
    """Exactly the position from which `step` led to this one."""
    move = step.move
    for departure in reversed(step.departures):
        position = bring_back(position, departure)
    if move == DEAL:
        return _undeal(position, step.turned_up)
    if step.turned_up:
        position = turn_top(position, move.source_pile, FACE_DOWN)
    target, landing = PLACES[move.target], move.target_pile if move.target == TABLEAU else step.slot
    run = target.top(position[target.field], landing, move.cards)
    return carry(position, run, target, landing, PLACES[move.source], move.source_pile)


def _deal(position: Position) -> tuple[Position, int]:
    """The position after `deal`, and how many cards it dealt."""
    rules, tableau, foundations, stock, waste, cells = position
    if not stock:
        return position._replace(stock=waste, waste=()), 0
    if rules.stock is Stock.WASTE:
        dealt = stock[: rules.draw]
        waste += dealt
    else:
        dealt = stock[: len(tableau)]
        tableau = tuple(pile + dealt[index : index + 1] for index, pile in enumerate(tableau))
    return Position(rules, tableau, foundations, stock[len(dealt) :], waste, cells), len(dealt)


def _undeal(position: Position, dealt: int) -> Position:
    rules, tableau, _, stock, waste, _ = position
    if not dealt:
        return position._replace(stock=(), waste=stock)
    if rules.stock is Stock.WASTE:
        return position._replace(stock=waste[-dealt:] + stock, waste=waste[:-dealt])
    return position._replace(
        tableau=tuple(pile[:-1] for pile in tableau[:dealt]) + tableau[dealt:],
        stock=tuple(pile[-1] for pile in tableau[:dealt]) + stock,
    )
