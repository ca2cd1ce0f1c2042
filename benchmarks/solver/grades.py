"""Measures the thirds that grade proved deals: `python -m benchmarks.solver.grades`."""

import argparse
from collections import Counter
from time import process_time

import numpy as np

from benchmarks.solver.timing import print_head, print_row
from games.engine.rules import VARIANTS, rules_for
from games.solver.grade import ease
from games.solver.prove import prove
from games.solver.solve import warm_up
from games.solver.verdict import Difficulty


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", type=rules_for, default=VARIANTS.values())
    parser.add_argument("--deals", type=int, default=150)
    parser.add_argument("--seed", default="thirds")
    options = parser.parse_args()
    warm_up()
    print_head("game", "proved a second", "thirds of ease", *Difficulty)
    for rules in options.variants:
        began = process_time()
        proofs = [prove(rules, f"{options.seed}{number}") for number in range(options.deals)]
        rate = len(proofs) / (process_time() - began)
        low, high = np.quantile([ease(proof.position) for proof in proofs], (1 / 3, 2 / 3))
        grades = Counter(proof.difficulty for proof in proofs)
        print_row(rules.id, f"{rate:.1f}", f"{low:.0f}, {high:.0f}", *map(grades.get, Difficulty))


if __name__ == "__main__":
    main()
