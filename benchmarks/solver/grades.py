"""Measures the thirds that grade proved deals: `python -m benchmarks.solver.grades`."""

import argparse
from collections import Counter
from time import process_time

import numpy as np

from games.engine.rules import VARIANTS, rules_for
from games.solver.grade import ease
from games.solver.prove import prove
from games.solver.solve import warm_up


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", type=rules_for, default=VARIANTS.values())
    parser.add_argument("--deals", type=int, default=150)
    parser.add_argument("--seed", default="thirds")
    options = parser.parse_args()
    warm_up()
    print("| game | proved a second | thirds of ease | easy | medium | hard |")
    print("| --- " * 6 + "|")
    for rules in options.variants:
        began = process_time()
        proofs = [prove(rules, f"{options.seed}{number}") for number in range(options.deals)]
        rate = len(proofs) / (process_time() - began)
        low, high = np.quantile([ease(proof.position) for proof in proofs], (1 / 3, 2 / 3))
        grades = Counter(proof.difficulty for proof in proofs)
        shares = " | ".join(str(grades[grade]) for grade in ("easy", "medium", "hard"))
        print(f"| {rules.id} | {rate:.1f} | {low:.0f}, {high:.0f} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
