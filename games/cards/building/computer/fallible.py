"""The weak players whose wins grade a deal. They see no hidden card and never undo.

They are unlike each other, and unlike the computer's levels, so that a grade does not describe
one way of playing. A change here needs new thresholds in `grade`.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from games.cards.building.computer.fallible_in_suit import HABITS, is_won_by
from games.cards.building.computer.planning import (
    blind_board,
    cards_by_place,
    planner_for,
    play_out,
)
from games.cards.building.computer.stewart import is_in_suit
from games.cards.building.engine.position import Position
from games.cards.building.engine.visibility import view
from games.cards.building.rules import Goal
from games.cards.building.solver.board import ON_HIDDEN, Board
from games.cards.building.solver.weights import Weights
from games.cards.computer.sight import first_sight

GAMES_EACH = 12
# A weak player hardly ever wins Spider in four suits. So each game of Spider counts as four:
# itself, and three shorter ones that are won by leaving at most so many cards face down.
FACE_DOWN_LEFT = (22, 15, 8)


class Fallible(NamedTuple):
    taste: Weights
    room: int  # Positions that it looks at for each plan.
    misjudgment: int  # The most by which it misjudges a position's cost.


_PLAYERS = (
    # Sends cards up.
    Fallible(
        Weights(
            move=4, card=60, talon=70, hidden=40, pile=40, run=80, misfit=20, over_lower=10, cell=20
        ),
        room=60,
        misjudgment=100,
    ),
    # Builds long runs.
    Fallible(
        Weights(
            4, card=20, talon=40, hidden=30, pile=30, run=120, misfit=60, run_over_lower=20, cell=40
        ),
        room=80,
        misjudgment=60,
    ),
    # Digs for low cards.
    Fallible(
        Weights(
            move=4,
            card=30,
            low_card=3,
            talon=40,
            hidden=60,
            pile=30,
            run=60,
            over_lower=50,
            over_own_suit=30,
            burial=4,
            cell=60,
        ),
        room=100,
        misjudgment=60,
    ),
    # Empties piles, and keeps each suit in order.
    Fallible(
        Weights(
            move=4,
            card=40,
            talon=60,
            hidden=30,
            pile=120,
            run=90,
            misfit=30,
            over_lower=30,
            over_own_suit=80,
            cell=40,
        ),
        room=80,
        misjudgment=80,
    ),
)
# In Spider a taste only steers the search, and learned weights choose among what it finds.
_SPIDER_PLAYERS = (
    # Turns cards up.
    Fallible(Weights(move=20, hidden=200, pile=40, run=60, misfit=60), room=80, misjudgment=40),
    # Builds in suit.
    Fallible(Weights(move=20, hidden=40, pile=40, run=200, misfit=40), room=100, misjudgment=30),
    # Builds in any suit.
    Fallible(Weights(move=20, hidden=60, pile=40, run=40, misfit=160), room=100, misjudgment=30),
    # Empties piles.
    Fallible(Weights(move=20, hidden=60, pile=200, run=80, misfit=80), room=120, misjudgment=20),
)
GAMES = GAMES_EACH * len(_PLAYERS)


def results(position: Position) -> Iterator[bool]:
    """Whether the weak players win each of their GAMES. The same on every machine."""
    if is_in_suit(position.rules):
        for seed in range(GAMES):
            yield is_won_by(HABITS[seed // GAMES_EACH], position, seed)
        return
    # A row is read only as it is dealt. Klondike's stock counts as seen, as one pass shows it.
    seen = first_sight(view(position)).now._replace(stock=position.stock)
    cards = cards_by_place(position)
    is_spider = position.rules.goal is Goal.RUNS
    players, marks = (_SPIDER_PLAYERS, FACE_DOWN_LEFT) if is_spider else (_PLAYERS, ())
    for taste, room, misjudgment in players:
        start, planner = blind_board(seen, taste), planner_for(position.rules, room, misjudgment)
        for seed in range(GAMES_EACH // (1 + len(marks))):
            yield play_out(board := start.copy(), planner, cards, seed)
            if marks:
                left = _face_down(board)
                yield from (left <= most for most in marks)


def _face_down(board: Board) -> int:
    piles = zip(board["cards"], board["size"], strict=False)
    return sum(int((pile[1 : size + 1] >= ON_HIDDEN).sum()) for pile, size in piles)


def wins(position: Position, enough: int = GAMES) -> int:
    """How many games they win. They stop at `enough`."""
    return sum(islice(filter(None, results(position)), enough))
