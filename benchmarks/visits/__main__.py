import argparse
import tempfile
import time
from pathlib import Path

from benchmarks.measuring import prepare_load_process, print_heading, print_row
from benchmarks.visits import costs, crowd, rush
from benchmarks.visits.databases import SETUPS
from benchmarks.visits.rows import HEADING
from benchmarks.visits.sites import Sites

MEASURES = {
    each.__name__: each
    for each in (
        costs.arrival,
        rush.rush,
        costs.move,
        costs.race,
        costs.daily,
        crowd.crowd,
        crowd.idle,
    )
}
SIZES = {  # The default, the size with --small, and what it is.
    "seconds": (20, 4, "measured of moves, and of an idle process"),
    "visits": (8, 2, "first visits, races or dailies measured"),
    "rush": (300, 20, "visitors who press Start"),
    "winning-seconds": (15, 2, "within which they all win"),
    "racers": (1500, 60, "in the crowd"),
    "crowd-seconds": (20, 5, "measured of the crowd"),
    "idle-racers": (1000, 60, "beside the idle processes"),
    "players": (200, 10, "whose moves are measured"),
}


def read_options():
    parser = argparse.ArgumentParser(description="Measures whole visits.")
    add = parser.add_argument
    add("--rows", nargs="+", choices=MEASURES, default=MEASURES)
    add("--setups", nargs="+", choices=SETUPS, default=SETUPS)
    add("--small", action="store_true", help="makes every size small, unless it is given")
    for name, (default, _, meaning) in SIZES.items():
        add(f"--{name}", type=int, help=f"{meaning} ({default})")
    add("--no-release", dest="release", action="store_false", help="leaves out that baseline")
    add("--crowd-on", choices=["product", "release"], default="product", help="crowd and idle")
    add("--profile", type=Path, metavar="FOLDER", help="for the server's stacks; needs py-spy")
    options = parser.parse_args()
    for name, (default, small, _) in SIZES.items():
        if getattr(options, name := name.replace("-", "_")) is None:
            setattr(options, name, small if options.small else default)
    return options


def seeded_sizes(options):
    """Enough for the largest of the chosen runs."""
    racers = {
        "race": 2 * options.visits + 2,
        "crowd": options.racers,
        "idle": options.idle_racers,
    }
    most_racers = max(racers.get(row, 0) for row in options.rows)
    others = max(options.rush, options.visits, options.players) + 30
    return {
        "accounts": max(most_racers, others),
        "winners": 200,
        "spare_deals": {"stewart": most_racers, "steve": 2 * options.players},
    }


def main():
    options, began = read_options(), time.monotonic()
    prepare_load_process()
    print_heading(HEADING)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for setup_name in options.setups:
            (databases := folder / setup_name).mkdir()
            with SETUPS[setup_name].started(databases) as setup:
                sites = Sites(setup, folder, **seeded_sizes(options))
                for measure in options.rows:
                    for row in MEASURES[measure](sites, options):
                        print_row([setup_name, *row.cells()])
    print(f"\nThat took {time.monotonic() - began:.0f} s.")


main()
