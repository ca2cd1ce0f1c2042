"""Finding a fair deal: one that the computer has won without seeing a hidden card or undoing."""

from collections.abc import Collection

from games.cards.computer.family import computer_of
from games.cards.computer.grade import grade
from games.cards.computer.player import play
from games.cards.engine.moves import Move
from games.cards.engine.position import Position
from games.cards.engine.rules import Rules
from games.cards.solver.prove import shuffles
from games.cards.solver.solve import is_hopeless, solve
from games.cards.solver.verdict import Difficulty, Proof


def blind_win(position: Position) -> tuple[Move, ...]:
    """The moves of the first level tried that wins, or none."""
    levels = computer_of(position.rules).levels_tried(position.rules)
    games = (play(position, level) for level in levels)
    return next((played.moves for played in games if played.won), ())


def prove_fair(rules: Rules, seed: str, grades: Collection[Difficulty] = (*Difficulty,)) -> Proof:
    """The first of the shuffles `seed-0`, `seed-1`... that is fair and has one of these grades.

    Every search is bounded by positions, so a slow machine finds the same deal.
    """
    budget = computer_of(rules).budget(rules)
    for candidate, position in shuffles(rules, seed):
        if is_hopeless(position):
            continue
        difficulty = grade(position)
        if difficulty in grades and (line := blind_win(position)):
            shortest = min(solve(position, max_nodes=budget).moves or line, line, key=len)
            return Proof(candidate, position, shortest, difficulty)
    raise AssertionError("Shuffles never run out.")
