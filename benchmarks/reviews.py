"""How often a review finds a mistake, in weak and in strong play: python -m benchmarks.reviews

It judges as the worker does, but without the solver's proofs. The strong player sees no more than
the review does, so a mistake that is found in its play is often the review's own error.
"""

import argparse
import os
import time
from statistics import mean
from tempfile import mkdtemp

import django

from benchmarks.measuring import print_heading, print_row

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "solitaire_site.settings")
os.environ.setdefault("SOLITAIRE_DATA_DIR", mkdtemp())
django.setup()

from games.cards.computer.player import play  # noqa: E402
from games.cards.computer.warming import warm_up  # noqa: E402
from games.cards.engine.rules import STEWART, rules_for  # noqa: E402
from games.cards.engine.shuffle import deal  # noqa: E402
from games.cards.solver.prove import prove  # noqa: E402
from games.coach.judging import judge_further, turning_points  # noqa: E402
from games.coach.models import Inquiry  # noqa: E402
from games.coach.trail import Trail  # noqa: E402


def review(position, level):
    """Whether the game was won, the kinds of its turning points, and the CPU to judge it."""
    played = play(position, level)
    inquiry, trail, started = Inquiry(), Trail(position, played.moves), time.process_time()
    while judge_further(inquiry, trail):
        pass
    kinds = {point.kind for point in turning_points(inquiry, trail)}
    return played.won, kinds, time.process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variants", nargs="+", default=["stewart", "steve", "carlton"])
    parser.add_argument("--games", type=int, default=10)
    options = parser.parse_args()
    warm_up()
    print_heading(["game", "level", "won", "with a mistake", "with bad luck", "CPU to judge one"])
    for rules in map(rules_for, options.variants):
        seeds = [f"review-{number}" for number in range(options.games)]
        deals = [prove(rules, s).position if rules is STEWART else deal(rules, s) for s in seeds]
        for level in 1, 4:
            wins, kinds, seconds = zip(*(review(each, level) for each in deals), strict=True)
            found = [str(sum(kind in each for each in kinds)) for kind in ("mistake", "luck")]
            won = f"{sum(wins)} of {len(wins)}"
            print_row([rules.name, str(level), won, *found, f"{mean(seconds):.1f} s"])


if __name__ == "__main__":
    main()
