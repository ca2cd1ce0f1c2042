"""The share of deals that the example bot wins: python -m benchmarks.example_bot

It plays on the engine, with no server, and sees only views.
"""

import argparse
import time

from benchmarks.measuring import print_heading, print_row
from examples.race_bot import choose
from games.cards.engine.moves import parse_move
from games.cards.engine.rules import rules_for
from games.cards.engine.shuffle import deal
from games.cards.engine.steps import make
from games.cards.engine.visibility import view

GAMES = ("steve", "stewart", "klondike", "freecell")


def play(position):
    """The position in which the bot stops. An illegal move raises."""
    played = []
    while line := choose(view(position), played):
        for move in line:
            played.append(move)
            position, step = make(position, parse_move(move))
            if step.shown:
                break
    return position


def main():
    from games.cards.computer.prove import prove_fair  # Numba is slow to import.

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variants", nargs="+", default=GAMES)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--plain", action="store_true", help="not the fair deals that races get")
    options = parser.parse_args()
    print_heading(["game", "won", "mean score", "CPU a game"])
    for rules in map(rules_for, options.variants):
        seeds = [f"example {number}" for number in range(options.games)]
        deals = [deal(rules, s) if options.plain else prove_fair(rules, s).position for s in seeds]
        started = time.process_time()
        scores = [play(position).cards_up for position in deals]
        seconds = (time.process_time() - started) / len(deals)
        won = f"{scores.count(rules.cards)} of {len(deals)}"
        print_row([rules.name, won, f"{sum(scores) / len(deals):.0f}", f"{seconds:.1f} s"])


if __name__ == "__main__":
    main()
