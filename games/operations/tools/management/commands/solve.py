import time
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from games.cards.engine.position import Position
from games.cards.solver.solve import solve, warm_up
from games.operations.tools.files import FILE_HELP, positions_in, print_line

# Kept back from the search, for it to notice the time and for the engine's replay.
MARGIN_SECONDS = 0.03


class Command(BaseCommand):
    help = "Prints whether each position is won, lost (proved) or unknown, with a solution."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help=FILE_HELP)
        parser.add_argument("--seconds", type=float, default=5, help="for each position (5)")

    def handle(self, file: str, seconds: float, **options: Any) -> None:
        if not seconds > 0:
            raise CommandError("--seconds must be more than 0.")
        for position in positions_in(file):
            warm_up(position.rules)
            print_line(_report(position, seconds))


def _report(position: Position, seconds: float) -> dict[str, object]:
    start = time.monotonic()
    deadline = start + max(seconds - MARGIN_SECONDS, seconds / 2)
    verdict = solve(position, should_stop=lambda: time.monotonic() >= deadline)
    return {
        "result": verdict.result,
        "moves": [str(move) for move in verdict.moves],
        "nodes": verdict.nodes,
        "seconds": round(time.monotonic() - start, 3),
    }
