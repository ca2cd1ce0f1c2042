"""Positions a second, beside a plain search: `python -m benchmarks.solver.speed`.

Both count distinct positions, on the same shuffles. Deadlocked Stewart shuffles are left out: the
solver needs no search for them.
"""

import argparse
from collections.abc import Sequence

from benchmarks.solver import timing
from benchmarks.solver.timing import Run, print_head, print_row
from games.cards.building.solver.prefilter import without_deadlocks
from games.cards.engine.shuffle import deal
from games.cards.solver.solve import warm_up
from tests.positions import BUILDING


def rate(runs: Sequence[Run]) -> float:
    return sum(run.nodes for run in runs) / sum(run.seconds for run in runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.2, help="of CPU, for each deal")
    parser.add_argument("--deals", type=int, default=20)
    options = parser.parse_args()
    warm_up()
    ways = timing.by_search_alone, timing.by_solver, timing.by_plain_search
    print_head("game", "search", "plain search", "ratio", "ratio with shortening and replay")
    for rules in BUILDING.values():
        seeds = without_deadlocks(
            rules, [f"speed-{number}" for number in range(2000 * options.deals)]
        )
        positions = [deal(rules, seed) for seed in seeds[: options.deals]]
        runs = [[way(position, options.seconds) for way in ways] for position in positions]
        search, whole, plain = map(rate, zip(*runs, strict=True))
        ratios = f"{search / plain:.0f}", f"{whole / plain:.0f}"
        print_row(rules.id, f"{search:,.0f}", f"{plain:,.0f}", *ratios)


if __name__ == "__main__":
    main()
