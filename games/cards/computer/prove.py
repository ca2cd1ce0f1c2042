"""Finding a fair deal: one that the computer has won without seeing a hidden card or undoing."""

from collections.abc import Collection

from games.cards.computer.grade import grade
from games.cards.computer.player import play
from games.cards.computer.stewart import is_in_suit
from games.cards.engine.moves import Move
from games.cards.engine.position import Position
from games.cards.engine.rules import Rules, Stock
from games.cards.solver.attempts import decide
from games.cards.solver.prove import shuffles
from games.cards.solver.search import LOST
from games.cards.solver.solve import solve
from games.cards.solver.verdict import Difficulty, Proof

# The levels that try a deal, in the order that finds a win soonest. A stronger one would cost
# more than the next shuffle does, but for the in-suit Stewarts, where a winnable shuffle is rare.
LEVELS_TRIED, LEVELS_TRIED_IN_SUIT = (2, 3, 1), (2, 4, 3, 1)
# Positions that the solver has to show a shuffle lost, and to better the computer's line.
SCREEN, BUDGET, BUDGET_WITH_BEAMS = 1_000, 30_000, 200_000


def blind_win(position: Position) -> tuple[Move, ...]:
    """The moves of the first level tried that wins, or none."""
    levels = LEVELS_TRIED_IN_SUIT if is_in_suit(position.rules) else LEVELS_TRIED
    games = (play(position, level) for level in levels)
    return next((played.moves for played in games if played.won), ())


def prove_fair(rules: Rules, seed: str, grades: Collection[Difficulty] = (*Difficulty,)) -> Proof:
    """The first of the shuffles `seed-0`, `seed-1`... that is fair and has one of these grades.

    Every search is bounded by positions, so a slow machine finds the same deal.
    """
    budget = BUDGET_WITH_BEAMS if rules.stock is Stock.ROW else BUDGET
    for candidate, position in shuffles(rules, seed):
        if decide(position, SCREEN, lambda: False).outcome == LOST:
            continue
        difficulty = grade(position)
        if difficulty in grades and (line := blind_win(position)):
            shortest = min(solve(position, max_nodes=budget).moves or line, line, key=len)
            return Proof(candidate, position, shortest, difficulty)
    raise AssertionError("Shuffles never run out.")
