"""The solver beside its targets: `python -m benchmarks.solver.targets [GAME ...]`."""

import argparse
import json
import resource
from pathlib import Path
from statistics import median

from benchmarks.solver import freecell
from benchmarks.solver.timing import by_plain_search, by_solver, count, print_head, print_row
from games.cards.building.engine.position import Position
from games.cards.engine.notation import read_position
from games.cards.engine.rules import rules_for
from games.cards.engine.shuffle import deal
from games.cards.solver.solve import warm_up
from games.cards.solver.verdict import Outcome

FILES = {"steve": "steve-deals.jsonl", "klondike-3": "klondike-3-deals.jsonl"}

# How many fresh shuffles of each game are searched, and the target.
TARGETS = {
    "steve": (100, "median 180 moves"),
    "stewart": (20_000, ""),
    "klondike-3": (5000, "99% decided, 81.9% won"),
    "carlton": (100, "under 20% unknown"),
    "old-carlton": (100, "under 20% unknown"),
    "eternal-triangle": (100, "under 20% unknown"),
    "spider-1": (200, "99% won"),
    "spider-2": (100, "90% won"),
    "spider-4": (50, ""),
}


def from_file(name: str) -> list[Position]:
    lines = (Path(__file__).parents[1] / "data" / name).read_text().splitlines()
    return [read_position(json.loads(line)) for line in lines]


def print_set(name: str, positions: list[Position], seconds: float, plain: int) -> None:
    runs = [by_solver(position, seconds) for position in positions]
    plain_runs = [by_plain_search(position, seconds) for position in positions[:plain]]
    print_row(
        name,
        *(count(runs, result) for result in Outcome),
        f"{median([run.moves for run in runs if run.moves] or [0]):.0f}",
        f"{1000 * median(run.seconds for run in runs):.2f}",
        f"{max(run.seconds for run in runs):.2f}",
        f"{len(plain_runs) - count(plain_runs, Outcome.UNKNOWN)} of {len(plain_runs)}",
        TARGETS[positions[0].rules.id][1],
    )


def main() -> None:
    games = [*TARGETS, "freecell"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=games, help=", ".join(games))
    parser.add_argument("--seconds", type=float, default=5, help="of CPU, for each deal")
    parser.add_argument("--plain", type=int, default=1, help="deals of a set for the plain search")
    parser.add_argument("--seed", default="fresh")
    options = parser.parse_args()
    if unknown := set(options.games) - set(games):
        parser.error(f"There is no target for {', '.join(sorted(unknown))}.")
    warm_up()
    print_head(
        "deals", *Outcome, "median moves", "median ms", "longest s", "plain search", "target"
    )
    for game in filter(options.games.__contains__, TARGETS):
        if game in FILES:
            print_set(FILES[game], from_file(FILES[game]), options.seconds, options.plain)
        fresh = [deal(rules_for(game), f"{options.seed}-{n}") for n in range(TARGETS[game][0])]
        print_set(f"fresh {game}", fresh, options.seconds, options.plain)
    if "freecell" in options.games:
        print()
        freecell.compare(32_000, options.seconds)
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MiB")


if __name__ == "__main__":
    main()
