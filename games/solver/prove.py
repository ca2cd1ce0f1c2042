"""Finding a deal that can be won."""

from itertools import count

from games.engine.rules import Rules
from games.engine.shuffle import deal
from games.solver.solve import solve
from games.solver.verdict import Difficulty, Proof, Result

BUDGET = 400_000


def prove(rules: Rules, seed: str) -> Proof:
    """The first of the shuffles `seed-0`, `seed-1`... that is won within the budget."""
    for number in count():
        position = deal(rules, f"{seed}-{number}")
        verdict = solve(position, max_nodes=BUDGET)
        if verdict.result is Result.WON:
            return Proof(f"{seed}-{number}", position, verdict.moves, Difficulty.MEDIUM)
    raise AssertionError
