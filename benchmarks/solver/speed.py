"""Positions a second, beside a plain search: `python -m benchmarks.solver.speed`.

Both count distinct positions, on the same shuffles. The solver's time is the whole call, with
shortening and the engine's replay. Deadlocked Stewart shuffles are left out: it needs no search
for them.
"""

import argparse

from benchmarks.solver.timing import Run, by_plain_search, by_solver, print_head, print_row
from games.engine.rules import VARIANTS
from games.engine.shuffle import deal
from games.solver.screen import screen
from games.solver.solve import warm_up


def rate(runs: list[Run]) -> float:
    return sum(run.nodes for run in runs) / sum(run.seconds for run in runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.2, help="of CPU, for each deal")
    parser.add_argument("--deals", type=int, default=20)
    options = parser.parse_args()
    warm_up()
    print_head("game", "solver", "plain search", "ratio")
    for rules in VARIANTS.values():
        seeds = screen(rules, [f"speed-{number}" for number in range(2000 * options.deals)])
        positions = [deal(rules, seed) for seed in seeds[: options.deals]]
        solver = rate([by_solver(position, options.seconds) for position in positions])
        plain = rate([by_plain_search(position, options.seconds) for position in positions])
        print_row(rules.id, f"{solver:,.0f}", f"{plain:,.0f}", f"{solver / plain:.0f}")


if __name__ == "__main__":
    main()
