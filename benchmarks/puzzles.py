"""What mining a puzzle costs, beside solving a deal of Steve, and what it finds."""

import argparse
import time
from statistics import median

from games.cards.engine.rules import FREECELL, HEADLINE, rules_for
from games.cards.engine.shuffle import deal
from games.cards.solver.solve import solve, warm_up
from games.puzzles.book import key_of
from games.puzzles.mining import mine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=rules_for, default=[*HEADLINE, FREECELL])
    parser.add_argument("--tries", type=int, default=100)
    options = parser.parse_args()
    warm_up()
    began = time.process_time()
    for seed in range(20):
        solve(deal(HEADLINE[0], str(seed)), max_nodes=400_000)
    baseline = (time.process_time() - began) / 20
    print("| game | puzzles | CPU s each | in solves of Steve | cards | moves to find | luck |")
    print("| --- " * 7 + "|")
    for rules in options.games:
        began = time.process_time()
        found = [each for seed in range(options.tries) if (each := mine(rules, str(seed)))]
        row: list[object] = [rules.id, len(found)]
        if found:
            seconds = (time.process_time() - began) / len(found)
            row += [
                f"{seconds:.2f}",
                round(seconds / baseline),
                median(rules.cards - each.position.cards_up for each in found),
                median(each.book[key_of(each.position)] for each in found),
                f"{median(each.luck for each in found):.0%}",
            ]
        print("|", " | ".join(map(str, row)), "|")


if __name__ == "__main__":
    main()
