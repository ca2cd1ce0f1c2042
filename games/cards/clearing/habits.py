"""Weak players, who look no further than one move. Their wins grade a deal.

They go by the cards that are free, and by where others lie, so they know no hidden card.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple
from zlib import crc32

from games.cards.clearing.moves import (
    GONE,
    PLACE,
    after_legal,
    are_neighbours,
    legal_moves,
    piles_of,
)
from games.cards.clearing.position import Position
from games.cards.clearing.rules import kin
from games.cards.engine.moves import DEAL, Move
from games.cards.solver.verdict import Difficulty


class Habit(NamedTuple):
    """What a player makes of a move, where its whim adds from 0 to 99."""

    deal: int = -100
    clears: int = 0  # For each card that it takes from the layout.
    digs: int = 0  # For each card that waits for one of those.
    leads_on: int = 0  # If another free card could follow it onto the waste.


HABITS = (Habit(), Habit(clears=60), Habit(digs=15), Habit(clears=40, digs=5, leads_on=100))
GAMES = 48
LAST_FEW = 3  # With no more cards than this in the stock, nobody deals past a move.


def appeal(habit: Habit, position: Position, move: Move) -> int:
    if move == DEAL:
        return habit.deal if len(position.stock) > LAST_FEW else -100
    if move.target == GONE:
        return 1000
    rules, layout = position.rules, position.layout
    places = [at for kind, at in piles_of(move) if kind == PLACE]
    waiting = sum(bool(layout[other]) for at in places for other in kin(rules)[at])
    points = habit.clears * len(places) + habit.digs * waiting
    if habit.leads_on and not rules.pairs:
        free = position.free
        points += habit.leads_on * any(are_neighbours(free[places[0]], x) for x in free.values())
    return points


def choose(habit: Habit, position: Position, seed: int) -> Move | None:
    moves = list(legal_moves(position))
    if len(moves) < 2:
        return next(iter(moves), None)
    mood = f"{seed} {position.free} {len(position.stock)} {position.redeals}"

    def worth(move: Move) -> int:
        return appeal(habit, position, move) + crc32(f"{move} {mood}".encode()) * 7919 % 100

    return max(moves, key=worth)


def results(start: Position) -> Iterator[bool]:
    """Whether they win each of their GAMES."""
    for seed in range(GAMES):
        position = start
        while move := choose(HABITS[seed % len(HABITS)], position, seed):
            position = after_legal(position, move)
        yield position.is_won


def wins(position: Position, enough: int = GAMES) -> int:
    """How many games they win. They stop at `enough`."""
    return sum(islice(filter(None, results(position)), enough))


def grade(position: Position) -> Difficulty:
    medium, easy = position.rules.thresholds
    return Difficulty.from_wins(wins(position, enough=easy), medium, easy)
