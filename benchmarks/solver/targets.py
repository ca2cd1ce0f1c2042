"""The solver beside a plain search, deal by deal: `python -m benchmarks.solver.targets`."""

import argparse
import json
import resource
from pathlib import Path
from statistics import median

from benchmarks.solver.timing import by_plain_search, by_solver, count, print_head, print_row
from games.engine.notation import read_position
from games.engine.position import Position
from games.engine.rules import KLONDIKE_3, STEVE, STEWART
from games.engine.shuffle import deal
from games.solver.solve import warm_up
from games.solver.verdict import Result


def from_file(name: str) -> list[Position]:
    lines = (Path(__file__).parents[1] / "data" / name).read_text().splitlines()
    return [read_position(json.loads(line)) for line in lines]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5, help="of CPU, for each deal")
    parser.add_argument("--plain", type=int, default=10, help="deals of a set for the plain search")
    parser.add_argument("--seed", default="fresh")
    options = parser.parse_args()
    sets = {name: from_file(name) for name in ("steve-deals.jsonl", "klondike-3-deals.jsonl")}
    for rules, deals in ((STEVE, 100), (KLONDIKE_3, 100), (STEWART, 20_000)):
        sets[f"fresh {rules.id}"] = [deal(rules, f"{options.seed}-{n}") for n in range(deals)]
    warm_up()
    print_head("deals", *Result, "median moves", "median ms", "longest s", "plain search decided")
    for name, positions in sets.items():
        runs = [by_solver(position, options.seconds) for position in positions]
        plain = [by_plain_search(each, options.seconds) for each in positions[: options.plain]]
        print_row(
            name,
            *(count(runs, result) for result in Result),
            f"{median([run.moves for run in runs if run.moves] or [0]):.0f}",
            f"{1000 * median(run.seconds for run in runs):.2f}",
            f"{max(run.seconds for run in runs):.2f}",
            f"{len(plain) - count(plain, Result.UNKNOWN)} of {len(plain)}",
        )
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MiB")


if __name__ == "__main__":
    main()
