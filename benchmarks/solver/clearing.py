"""Pyramid and TriPeaks: `python -m benchmarks.solver.clearing [PACKS]`.

PACKS has a line of JSON for each pack: its cards in the order dealt as `pack`, `pyramid_moves`
(null if it is lost) and `tripeaks_winnable`. Without it, packs are shuffled here and there are no
verdicts to compare. Every time is CPU time.
"""

import argparse
import json
from pathlib import Path
from statistics import mean

from benchmarks.solver.targets import from_file
from benchmarks.solver.timing import by_solver, count, print_head, print_row
from games.cards.clearing.position import deal, lay_out
from games.cards.clearing.rules import PYRAMID, TRIPEAKS
from games.cards.solver.solve import warm_up
from games.cards.solver.verdict import Outcome

SECONDS, BASELINE_SECONDS = 20, 5
IS_WINNABLE = {
    PYRAMID: lambda line: line["pyramid_moves"] is not None,
    TRIPEAKS: lambda line: line["tripeaks_winnable"],
}


def report(name, runs, differing, baseline):
    times = [run.seconds for run in runs]
    results = (count(runs, each) for each in Outcome)
    figures = f"{mean(times) * 1000:.1f}", f"{mean(times) / baseline:.2f}", f"{max(times):.2f}"
    print_row(name, len(runs), *results, differing, *figures)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", nargs="?", type=Path)
    parser.add_argument("--deals", type=int, default=1500, help="at most, of each game")
    options = parser.parse_args()
    lines = options.packs.read_text().splitlines()[: options.deals] if options.packs else []
    published = [json.loads(line) for line in lines]
    warm_up()
    print_head("game", "deals", *Outcome, "other verdicts", "mean ms", "ratio", "longest s")
    klondikes = from_file("klondike-3-deals.jsonl")[: options.deals]
    runs = [by_solver(position, BASELINE_SECONDS) for position in klondikes]
    report("Klondike draw three", runs, "", baseline := mean(run.seconds for run in runs))
    for rules, is_winnable in IS_WINNABLE.items():
        deals = [lay_out(rules, line["pack"].split()) for line in published]
        deals = deals or [deal(rules, f"benchmark-{number}") for number in range(options.deals)]
        runs = [by_solver(position, SECONDS) for position in deals]
        wanted = (Outcome.WON if is_winnable(line) else Outcome.LOST for line in published)
        differing = sum(run.result is not each for run, each in zip(runs, wanted, strict=False))
        report(rules.name, runs, differing if published else "", baseline)


if __name__ == "__main__":
    main()
