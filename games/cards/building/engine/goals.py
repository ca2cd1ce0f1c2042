"""What follows from a game's goal: its score, and the runs that leave by themselves."""

from itertools import pairwise
from typing import NamedTuple

from games.cards.building.engine.moves import FOUNDATION, TABLEAU
from games.cards.building.engine.places import PLACES, carry, turn_top
from games.cards.building.engine.position import Position
from games.cards.building.rules import Goal
from games.cards.engine.cards import BELOW, DECK, FACE_DOWN, FACE_UP, KING, SUITS, Pile, is_face_up

# From the king down to the ace, by suit.
WHOLE_RUNS = {suit: tuple(card for card in reversed(DECK) if card[1] == suit) for suit in SUITS}

_PILES, _FOUNDATIONS = PLACES[TABLEAU], PLACES[FOUNDATION]
_RUNS = Goal.RUNS  # Looked up once, since every move of every game asks.


class Departure(NamedTuple):
    """A whole run that left a pile."""

    pile: int
    turned_up: bool  # Whether the card under it was face down.
    slot: int  # The foundation that shows its king.


def score_of(position: Position) -> int:
    """The cards that are up and, where runs leave, each card on the next higher of its suit.

    Only a win scores as much as the game has cards.
    """
    if position.rules.goal is not _RUNS:
        return position.cards_up
    pairs = (pair for pile in position.tableau for pair in pairwise(pile))
    return position.cards_up + sum(BELOW.get(under) == over for under, over in pairs)


def send_off_runs(position: Position) -> tuple[Position, tuple[Departure, ...]]:
    """The position once its whole runs have left, from the left, in a game where they do."""
    departures: tuple[Departure, ...] = ()
    if position.rules.goal is _RUNS:
        for index, pile in enumerate(position.tableau):
            if len(pile) >= KING and (run := pile[-KING:]) == WHOLE_RUNS[pile[-1][1]]:
                slot = position.foundations.index(None)
                position = carry(position, run, _PILES, index, _FOUNDATIONS, slot)
                if turns := len(pile) > KING and not is_face_up(pile[-KING - 1]):
                    position = turn_top(position, index, FACE_UP)
                departures += (Departure(index, turns, slot),)
    return position, departures


def bring_back(position: Position, departure: Departure) -> Position:
    """Exactly the position from which a run left."""
    index, turned_up, slot = departure
    if turned_up:
        position = turn_top(position, index, FACE_DOWN)
    tops = position.foundations
    king = tops[slot]
    assert king is not None
    return position._replace(
        tableau=_PILES.put(position.tableau, index, WHOLE_RUNS[king[1]]),
        foundations=(*tops[:slot], None, *tops[slot + 1 :]),
    )


def holds_whole_run(pile: Pile) -> bool:
    return any(pile[at : at + KING] in WHOLE_RUNS.values() for at in range(len(pile)))
