"""Finding a deal that can be won."""

from games.engine.rules import Rules
from games.engine.shuffle import deal
from games.solver.grade import grade
from games.solver.prefilter import without_deadlocks
from games.solver.solve import solve
from games.solver.verdict import Proof, Result

# Positions searched for each shuffle. It is not seconds, so a slow machine picks the same deal.
BUDGET = 400_000
BATCH = 512


def prove(rules: Rules, seed: str) -> Proof:
    """The first of the shuffles `seed-0`, `seed-1`... that is won within the budget."""
    first = 0
    while True:
        for candidate in without_deadlocks(
            rules, [f"{seed}-{n}" for n in range(first, first + BATCH)]
        ):
            position = deal(rules, candidate)
            verdict = solve(position, max_nodes=BUDGET)
            if verdict.result is Result.WON:
                return Proof(candidate, position, verdict.moves, grade(position))
        first += BATCH
