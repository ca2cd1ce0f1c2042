"""How hard a deal is for a person: how often weak players win it."""

from games.cards.computer.family import computer_of
from games.cards.engine.position import Position
from games.cards.solver.verdict import Difficulty


def grade(position: Position) -> Difficulty:
    return computer_of(position.rules).grade(position)
