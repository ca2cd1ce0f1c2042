"""Fair deals, their grades and the rivals' runs: `python -m benchmarks.solver.grades`.

Every figure is from new shuffles, and every time is CPU time.
"""

import argparse
from collections.abc import Collection, Sequence
from statistics import mean, median
from time import process_time

from benchmarks.solver.timing import print_head, print_row
from games.cards.building.computer import fallible
from games.cards.clearing import habits
from games.cards.computer.levels import LEVELS
from games.cards.computer.prove import prove_fair
from games.cards.computer.runs import run
from games.cards.computer.warming import warm_up
from games.cards.engine.moves import UNDO
from games.cards.engine.rules import HEADLINE, STEWART, VARIANTS, Rules, rules_for
from games.cards.solver.prove import prove
from games.cards.solver.verdict import Difficulty, Proof
from tests.deals.tips import share_won

GENTLE = (Difficulty.EASY, Difficulty.MEDIUM)
TRIES = 40


def proofs(rules: Rules, deals: int, grades: Collection[Difficulty]) -> tuple[list[Proof], float]:
    """So many fair deals, and how many were proved a second."""
    began = process_time()
    found = [prove_fair(rules, f"benchmark{number}", grades) for number in range(deals)]
    return found, deals / (process_time() - began)


def print_grades(games: Sequence[Rules], deals: int) -> None:
    print("\nEach grade's share of fair deals, and the share of games that the weak players win.\n")
    print_head("game", "deals", "a second", *Difficulty)
    for rules in games:
        found, rate = proofs(rules, deals if rules in HEADLINE else deals // 4, Difficulty)
        cells, weak = [], habits if rules.family == "clearing" else fallible
        for grade in Difficulty:
            won = [
                weak.wins(each.position) / weak.GAMES for each in found if each.difficulty is grade
            ]
            cells.append(f"{len(won) / len(found):.0%}, won {mean(won):.0%}" if won else "none")
        print_row(rules.id, len(found), f"{rate:.1f}", *cells)


def print_rates(games: Sequence[Rules], deals: int) -> None:
    print("\nEasy or medium deals a second, beside deals that only the solver has won.\n")
    print_head("game", "easy or medium", "solver alone", "ratio")
    for rules in (rules for rules in games if rules in HEADLINE):
        _, rate = proofs(rules, deals, GENTLE)
        began = process_time()
        for number in range(deals):
            prove(rules, f"benchmark{number}")
        baseline = deals / (process_time() - began)
        print_row(rules.id, f"{rate:.1f}", f"{baseline:.1f}", f"{rate / baseline:.2f}")


def print_tips(_: Sequence[Rules], deals: int) -> None:
    print(f"\nStewart, played {TRIES} times a deal by the model that follows the tips.\n")
    print_head("grade", "deals", "games won", "deals never won")
    for grade in Difficulty:
        found, _rate = proofs(STEWART, deals, [grade])
        shares = [share_won(proof.position, TRIES) for proof in found]
        print_row(grade, deals, f"{mean(shares):.0%}", shares.count(0))


def print_rivals(games: Sequence[Rules], deals: int) -> None:
    print("\nThe rivals' runs, on easy and medium deals.\n")
    print_head("game", "level", "won", "median win", "undos a run", "CPU seconds a run")
    for rules in games:
        found, _ = proofs(rules, max(deals // 10, 1), GENTLE)
        for level in LEVELS:
            began = process_time()
            runs = [run(proof.position, level) for proof in found]
            cost = (process_time() - began) / len(runs)
            times = [each.log[-1][1] // 1000 for each in runs if each.won]
            usual = "{}:{:02}".format(*divmod(int(median(times)), 60)) if times else "none"
            undos = mean(sum(move == UNDO for move, _ in each.log) for each in runs)
            won = f"{len(times)} of {len(runs)}"
            print_row(rules.id, level, won, usual, f"{undos:.0f}", f"{cost:.2f}")


TABLES = {"grades": print_grades, "rates": print_rates, "tips": print_tips, "rivals": print_rivals}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", type=rules_for, default=[*VARIANTS.values()])
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--table", action="append", choices=TABLES, help="all, unless named")
    options = parser.parse_args()
    warm_up()
    for name in options.table or TABLES:
        TABLES[name](options.variants, options.deals)


if __name__ == "__main__":
    main()
