"""Searches for a game's weights: `python -m benchmarks.solver.tune steve`.

An evolution strategy. Each generation meets new shuffles, so it cannot learn a file of deals.
With `--width` it fits the weights of a beam, and otherwise those of the best-first search.
"""

import argparse
from collections.abc import Callable, Iterable
from math import log2

import numpy as np
from numpy.typing import NDArray

from games.cards.building.engine.position import Position
from games.cards.building.solver.attempts import MOST_ROOM, attempt
from games.cards.building.solver.beam import sweep
from games.cards.building.solver.moves import length
from games.cards.building.solver.search import LOST, WON
from games.cards.building.solver.weights import Weights, beams_for, weights_for
from games.cards.engine.rules import rules_for
from games.cards.engine.shuffle import deal

CANDIDATES, PARENTS, SCOUTS = 20, 6, 4
TOTAL = 400  # Only the ratios of the weights matter. One that starts at 0 stays there.


def weights_at(point: NDArray[np.float64]) -> Weights:
    return Weights(*map(round, np.exp(point) * TOTAL / np.exp(point).sum()))


def losses(position: Position, candidates: list[Weights], room: int, moves: int) -> list[float]:
    """Doublings of the search, plus one for each so many moves. All 0 if no scout wins."""
    found, won = [], False
    for weights in candidates:
        outcome, nodes, line = attempt(position, weights, room, lambda: False)
        won |= outcome == WON
        if outcome == LOST or (len(found) == SCOUTS and not won):
            return [0] * len(candidates)
        played = sum(map(length, line)) if line else 2.5 * position.rules.cards
        found.append(log2(nodes + 1000) + played / moves + 1.5 * (outcome != WON))
    return found


def beam_losses(
    position: Position, candidates: list[Weights], width: int, moves: int
) -> list[float]:
    """One for each so many moves. A beam's cost hardly depends on its weights."""
    lines = (sweep(position, each, width, MOST_ROOM, lambda: False).line for each in candidates)
    return [len(line) / moves if line else 2 * position.rules.cards / moves + 1.5 for line in lines]


def evolve(
    first: Weights, generations: int, judge: Callable[[int, list[Weights]], Iterable[list[float]]]
) -> None:
    """`judge` gives each candidate's loss on each of a generation's deals."""
    random, centre = np.random.default_rng(0), np.log(np.maximum(first, 1e-9))
    for generation in range(generations):
        spread = 0.7 - 0.4 * generation / generations
        steps = random.normal(0, spread, (CANDIDATES // 2, len(centre)))
        points = centre + np.concatenate([steps, -steps])
        loss = np.mean(list(judge(generation, [weights_at(point) for point in points])), axis=0)
        centre = points[loss.argsort()[:PARENTS]].mean(axis=0)
        print(generation, f"{loss.mean():.2f}", tuple(weights_at(centre)), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", type=rules_for)
    parser.add_argument("--generations", type=int, default=25)
    parser.add_argument("--deals", type=int, default=20)
    parser.add_argument("--room", type=int, default=50_000)
    parser.add_argument("--moves", type=int, default=40, help="moves worth doubling the search")
    parser.add_argument("--width", type=int, help="of the beam")
    options = parser.parse_args()

    def judge(generation: int, candidates: list[Weights]) -> Iterable[list[float]]:
        for number in range(options.deals):
            position = deal(options.variant, f"tune-{generation}-{number}")
            if options.width:
                yield beam_losses(position, candidates, options.width, options.moves)
            else:
                yield losses(position, candidates, options.room, options.moves)

    rules = options.variant
    first = beams_for(rules).weights[0] if options.width else weights_for(rules)
    evolve(first, options.generations, judge)


if __name__ == "__main__":
    main()
