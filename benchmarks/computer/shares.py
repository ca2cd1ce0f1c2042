"""The share of games that each level wins: `python -m benchmarks.computer.shares`."""

import argparse
from collections.abc import Sequence
from math import sqrt
from time import process_time

from benchmarks.solver.targets import from_file
from benchmarks.solver.timing import print_head, print_row
from games.cards.building.computer.stewart import is_in_suit
from games.cards.building.engine.position import Position
from games.cards.computer.player import LEVELS, play
from games.cards.computer.warming import warm_up
from games.cards.engine.rules import VARIANTS, Rules, rules_for
from games.cards.engine.shuffle import deal
from games.cards.solver.prove import prove

WITH_A_FILE = ("steve", "stewart", "klondike-3")


def fresh_deals(rules: Rules, count: int, seed: str) -> list[Position]:
    """Plain shuffles; or winnable ones, where nearly no shuffle is."""
    is_rare = rules.family == "building" and is_in_suit(rules)
    seeds = [f"{seed}-{number}" for number in range(count)]
    return [prove(rules, each).position if is_rare else deal(rules, each) for each in seeds]


def measure(deals: Sequence[Position], level: int) -> tuple[float, float]:
    """The share won, and the mean CPU seconds of a game."""
    began = process_time()
    wins = sum(play(position, level).won for position in deals)
    return wins / len(deals), (process_time() - began) / len(deals)


def print_files(games: Sequence[Rules]) -> None:
    print_head("level 5 on", "deals", "won", "standard error", "CPU seconds a game")
    for name in (f"{rules.id}-deals.jsonl" for rules in games if rules.id in WITH_A_FILE):
        deals = from_file(name)
        share, seconds = measure(deals, LEVELS[-1])
        error = sqrt(share * (1 - share) / len(deals))
        print_row(name, len(deals), f"{share:.1%}", f"{error:.1%}", f"{seconds:.2f}")


def print_levels(games: Sequence[Rules], count: int, seed: str) -> None:
    print_head("game", *(f"level {level}" for level in LEVELS), "level 5's CPU seconds")
    for rules in games:
        deals = fresh_deals(rules, count, seed)
        results = [measure(deals, level) for level in LEVELS]
        print_row(rules.id, *(f"{share:.0%}" for share, _ in results), f"{results[-1][1]:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=rules_for, default=[*VARIANTS.values()])
    parser.add_argument("--table", choices=["files", "levels"], help="both, unless one is named")
    parser.add_argument("--deals", type=int, default=200, help="of each game, for the levels")
    parser.add_argument("--seed", default="fresh")
    options = parser.parse_args()
    warm_up()
    if options.table != "levels":
        print_files(options.games)
    if options.table != "files":
        print_levels(options.games, options.deals, options.seed)


if __name__ == "__main__":
    main()
