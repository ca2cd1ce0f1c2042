"""How many players are listed within ten games: examines a bank of games, and resamples it."""

import argparse
import random
import time
from math import log
from statistics import fmean, quantiles

from games.cards.building.solver.attempts import attempt
from games.cards.building.solver.search import WON
from games.cards.building.solver.shorten import shorten
from games.cards.building.solver.translate import engine_moves
from games.cards.building.solver.weights import weights_for
from games.cards.computer.player import play
from games.cards.computer.prove import prove_fair
from games.cards.computer.warming import warm_up
from games.cards.engine.rules import KLONDIKE, STEWART, rules_for
from games.cards.solver.solve import solve
from games.fairplay.comparing import compare
from games.fairplay.odds import LISTED_AT, highest_odds

GAMES, PLAYERS, BANKS = 10, 100_000, 200


def solver_fed(position):
    return solve(position, max_nodes=2_000_000).moves or play(position, 4).moves


def fed_by_a_retuned_solver(position):
    """Each of its weights is from half to twice the site's own."""
    weights, luck = weights_for(position.rules), random.Random(0)
    retuned = weights._make(round(weight * 2 ** luck.uniform(-1, 1)) for weight in weights)
    outcome, _, line = attempt(position, retuned, 100_000, lambda: False)
    if outcome != WON:
        return play(position, 4).moves
    return tuple(engine_moves(position.rules, shorten(position, line, lambda: False)))


KINDS = {
    "solver": solver_fed,
    "retuned": fed_by_a_retuned_solver,
    "level-5": lambda position: play(position, 5).moves,
}


def share_listed(bank, players, luck):
    return fmean(highest_odds(luck.choices(bank, k=GAMES)) >= LISTED_AT for _ in range(players))


def measure(kind, deals):
    bank, seconds, luck = [], 0, random.Random(0)
    for seed, deal in enumerate(deals):
        moves, began = KINDS[kind](deal), time.process_time()
        found = compare(deal, moves, seed)
        bank.append(found.factor if found else 1)
        seconds += time.process_time() - began
    # What other banks of this size might have given, by the bootstrap.
    others = [share_listed(luck.choices(bank, k=len(bank)), 500, luck) for _ in range(BANKS)]
    low, *_, high = quantiles(others, n=20)
    return [
        f"{share_listed(bank, PLAYERS, luck):.3%}",
        f"{low:.1%} to {high:.1%}",
        f"{fmean(bank):.2f}",
        f"{fmean(map(log, bank)):.2f}",
        f"{seconds / len(bank):.1f}",
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=rules_for, default=[STEWART, KLONDIKE])
    parser.add_argument("--deals", type=int, default=20)
    parser.add_argument("--players", nargs="+", choices=KINDS, default=KINDS)
    options = parser.parse_args()
    warm_up()
    print("| game | player | deals | listed | in 90% of banks | mean factor | mean log | CPU s |")
    print("| --- " * 8 + "|")
    for rules in options.games:
        deals = [prove_fair(rules, f"fair-play-{n}").position for n in range(options.deals)]
        for kind in options.players:
            row = [rules.id, kind, str(len(deals)), *measure(kind, deals)]
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
