"""Finding a deal that someone who knows every card can win. `computer.prove` finds fair ones."""

from collections.abc import Iterator
from itertools import count

from games.cards.engine.position import Position
from games.cards.engine.rules import Rules
from games.cards.engine.shuffle import deal
from games.cards.solver.family import solver_of
from games.cards.solver.solve import solve
from games.cards.solver.verdict import Difficulty, Outcome, Proof

# Positions searched for each shuffle. It is not seconds, so a slow machine picks the same deal.
BUDGET = 400_000
BATCH = 512


def shuffles(rules: Rules, seed: str) -> Iterator[tuple[str, Position]]:
    """The shuffles `seed-0`, `seed-1`... with their seeds, less some that are proved lost."""
    for first in count(0, BATCH):
        batch = [f"{seed}-{n}" for n in range(first, first + BATCH)]
        for candidate in solver_of(rules).sift(rules, batch):
            yield candidate, deal(rules, candidate)


def prove(rules: Rules, seed: str) -> Proof:
    """The first shuffle that is won within the budget. No weak player has won it, so it is hard."""
    return next(
        Proof(candidate, position, verdict.moves, Difficulty.HARD)
        for candidate, position in shuffles(rules, seed)
        if (verdict := solve(position, max_nodes=BUDGET)).result is Outcome.WON
    )
