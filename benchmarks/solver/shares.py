"""Each game's share of winnable shuffles: `python -m benchmarks.solver.shares`.

The interval is Wilson's at 95%, widened so that every unknown may be a loss, or a win.
"""

import argparse
from collections import Counter
from math import sqrt

from benchmarks.solver.timing import print_head, print_row
from games.cards.building.rules import Space, Stock
from games.cards.building.solver.prefilter import without_deadlocks
from games.cards.engine.rules import rules_for
from games.cards.engine.shuffle import deal
from games.cards.solver.solve import solve
from games.cards.solver.verdict import Outcome
from tests.positions import BUILDING

BATCH = 10_000


def wilson(hits: int, trials: int, z: float) -> float:
    spread = z * sqrt(hits * (trials - hits) / trials + z * z / 4)
    return (hits + z * z / 2 + spread) / (trials + z * z)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", type=rules_for, default=BUILDING.values())
    parser.add_argument("--deals", type=int, default=100, help="more for the quicker games")
    parser.add_argument("--positions", type=int, default=1_000_000, help="searched for each")
    options = parser.parse_args()
    print_head("game", "shuffles", "won", "95% interval", "unknown")
    for rules in options.variants:
        quick = 10_000 if rules.space is Space.NOTHING else 10
        deals = options.deals * {Stock.NONE: quick, Stock.WASTE: 3, Stock.ROW: 1}[rules.stock]
        results: Counter[Outcome] = Counter()
        for first in range(0, deals, BATCH):
            seeds = without_deadlocks(
                rules, [f"share-{n}" for n in range(first, min(first + BATCH, deals))]
            )
            results.update(solve(deal(rules, s), max_nodes=options.positions).result for s in seeds)
        won, unknown = results[Outcome.WON], results[Outcome.UNKNOWN]
        shares = won / deals, wilson(won, deals, -1.96), wilson(won + unknown, deals, 1.96)
        share, low, high, undecided = (f"{100 * each:.3g}%" for each in (*shares, unknown / deals))
        print_row(rules.id, f"{deals:,}", share, f"{low} to {high}", undecided)


if __name__ == "__main__":
    main()
