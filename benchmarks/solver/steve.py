"""Steve beside another release: `python -m benchmarks.solver.steve CHECKOUT [--deals N]`."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from statistics import median

from benchmarks.measuring import print_heading, print_row

# Run in each checkout, with its own code. Up to 0.2.0 the packages lay directly under games/.
SOLVING = """
import importlib, json, os, sys, time
top = "games.cards." if os.path.isdir("games/cards") else "games."
names = "engine.rules", "engine.shuffle", "solver.solve"
rules, shuffle, solver = (importlib.import_module(top + name) for name in names)
solver.warm_up()
for n in range(int(sys.argv[1])):
    position, began = shuffle.deal(rules.STEVE, f"order-{n}"), time.process_time()
    verdict = solver.solve(position, should_stop=lambda: time.process_time() - began >= 5)
    print(json.dumps([len(verdict.moves), time.process_time() - began]))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--deals", default="500")
    options, baseline = parser.parse_args(), None
    print_heading(["checkout", "won", "missed", "median moves", "median ms", "longest s"])
    for checkout in options.checkout.resolve(), Path(__file__).parents[2]:
        lines = subprocess.check_output(
            [sys.executable, "-c", SOLVING, options.deals], cwd=checkout
        )
        moves, seconds = zip(*map(json.loads, lines.splitlines()), strict=True)
        won = {n for n, length in enumerate(moves) if length}
        baseline = baseline or won
        figures = len(won), len(baseline - won), median(filter(None, moves))
        times = f"{1000 * median(seconds):.0f}", f"{max(seconds):.2f}"
        print_row([checkout.name, *map(str, figures), *times])


if __name__ == "__main__":
    main()
