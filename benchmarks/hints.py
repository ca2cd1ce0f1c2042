"""How soon hints come when a crowd asks at once: python -m benchmarks.hints

The site is new, so its worker is also proving deals for the pool all the while.
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measuring import print_heading, print_row
from tests.bots import Bot
from tests.servers import Server

FIRST_WAIT, LONGEST_WAIT, SLOWING = 0.15, 1, 1.3  # As a program might ask.
COMPILING_SECONDS = 600
PATIENCE = 15  # Seconds for which an asker waits for a proof.


def answers(bot, path, patience):
    """Each answer in turn, with the seconds since the first request."""
    started, wait = time.monotonic(), FIRST_WAIT
    while True:
        answer = bot.post(path).raise_for_status().json()
        yield answer, time.monotonic() - started
        if not answer["searching"] or time.monotonic() - started > patience:
            return
        time.sleep(wait)
        wait = min(wait * SLOWING, LONGEST_WAIT)


def new_game(site, variant):
    """A plain shuffle has no stored solution, so each hint needs the worker."""
    bot = Bot(site.url)
    return bot, bot.post("/games", variant=variant, shuffle="plain").json()["id"]


def time_hint(asker, patience=PATIENCE):
    """The seconds to a move, and whether a proof came. Then the asker moves on."""
    bot, game = asker
    given = list(answers(bot, f"/games/{game}/hint", patience))
    moves = [seconds for hint, seconds in given if hint["move"] or hint["unproved_move"]]
    last, _ = given[-1]
    if last["unproved_move"]:  # Or its search would hold up the next round.
        with bot.join(game) as line:
            line.move(1, last["unproved_move"])
    return min(moves, default=None), last["result"] != "unknown"


def hints(site, options):
    time_hint(new_game(site, "stewart"), COMPILING_SECONDS)
    proved = f"proved in {PATIENCE} s"
    print_heading(["asking", "got a move", "to it: median", "worst", "÷ alone", proved])
    alone = None
    for crowd in 1, options.crowd:
        timed = []
        for _ in range(options.rounds):
            askers = [new_game(site, options.variant) for _ in range(crowd)]
            with ThreadPoolExecutor(crowd) as threads:
                timed += threads.map(time_hint, askers)
        firsts, proved = zip(*timed, strict=True)
        firsts = [seconds for seconds in firsts if seconds is not None]
        alone = alone or median(firsts)
        print_row(
            [
                str(crowd),
                f"{len(firsts)} of {len(timed)}",
                f"{median(firsts):.2f} s",
                f"{max(firsts):.2f} s",
                f"{median(firsts) / alone:.1f}",
                f"{sum(proved)} of {len(timed)}",
            ]
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", default="carlton")
    parser.add_argument("--crowd", type=int, default=20)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with (
        TemporaryDirectory() as folder,
        Server("--data-dir", folder, SOLITAIRE_LIMITS="off") as site,
    ):
        hints(site, options)


if __name__ == "__main__":
    main()
