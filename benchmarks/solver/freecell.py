"""FreeCell's numbered deals, beside Freecell Solver: `python -m benchmarks.solver.freecell`.

That needs Debian's `freecell-solver-bin`. The two take turns, a thousand deals at a time, and
each is charged the CPU time of its whole work: dealing, searching and, for ours, shortening the
line and replaying it in the engine.
"""

import argparse
import resource
import subprocess
from statistics import median
from time import process_time

from benchmarks.solver.timing import Run, by_search_alone, by_solver, count, print_head, print_row
from games.cards.building.engine.position import Position
from games.cards.engine.rules import FREECELL
from games.cards.engine.shuffle import deal
from games.cards.solver.solve import warm_up
from games.cards.solver.verdict import Outcome

PRESET = "-l", "lg"
TURN = 1000
ONE_IN = 32  # Its lines are read by a program started for each deal, so only a sample's are.


def _output(*command: object, given: str = "") -> str:
    words = list(map(str, command))
    return subprocess.run(words, input=given, capture_output=True, text=True, check=True).stdout


def _its_seconds(numbers: range) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    _output("freecell-solver-range-parallel-solve", numbers[0], numbers[-1], TURN, *PRESET)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def _its_moves(position: Position) -> int:
    board = "".join(" ".join(pile) + "\n" for pile in position.tableau)
    return _output("fc-solve", *PRESET, "-m", given=board).count("\nMove ")


def compare(last: int, seconds: float) -> None:
    """Prints a row for each solver on the deals from 1 to `last`."""
    whole: list[Run] = []
    alone: list[Run] = []
    its_moves: list[int] = []
    its_seconds = dealing = 0.0
    for first in range(1, last + 1, TURN):
        numbers = range(first, min(first + TURN, last + 1))
        its_seconds += _its_seconds(numbers)
        began = process_time()
        positions = [deal(FREECELL, str(number)) for number in numbers]
        dealing += process_time() - began
        whole += [by_solver(position, seconds) for position in positions]
        alone += [by_search_alone(position, seconds) for position in positions]
        its_moves += map(_its_moves, positions[::ONE_IN])

    def times(spent: float) -> tuple[str, str]:
        return f"{1000 * spent / last:.2f}", f"{spent / its_seconds:.1f}"

    print_head(
        f"FreeCell 1 to {last:,}", "won", "proved lost", "median moves", "ms a deal", "ratio"
    )
    print_row("Freecell Solver, `-l lg`", "", "", f"{median(its_moves):.0f}", *times(its_seconds))
    for name, runs in (("with shortening and replay", whole), ("the search alone", alone)):
        lost = [number for number, run in enumerate(runs, 1) if run.result is Outcome.LOST]
        print_row(
            name,
            f"{count(runs, Outcome.WON):,}",
            ", ".join(map(str, lost)),
            f"{median(run.moves for run in runs if run.moves):.0f}",
            *times(dealing + sum(run.seconds for run in runs)),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--last", type=int, default=32_000, help="the last deal's number")
    parser.add_argument("--seconds", type=float, default=5, help="of CPU, for each deal")
    options = parser.parse_args()
    warm_up()
    compare(options.last, options.seconds)


if __name__ == "__main__":
    main()
