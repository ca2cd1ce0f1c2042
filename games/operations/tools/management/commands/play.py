import time
from typing import Any

from django.core.management import BaseCommand, CommandParser

from games.cards.computer.player import LEVELS, play
from games.cards.computer.warming import warm_up
from games.cards.solver.verdict import Outcome
from games.operations.tools.files import FILE_HELP, positions_in, print_line


class Command(BaseCommand):
    help = "Plays each position to the end, seeing only what a player would and never undoing."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help=FILE_HELP)
        parser.add_argument(
            "--level", type=int, choices=LEVELS, default=LEVELS[-1], help="5 is the strongest"
        )

    def handle(self, file: str, level: int, **options: Any) -> None:
        for position in positions_in(file):
            warm_up(position.rules)
            start = time.monotonic()
            won, moves = play(position, level)
            print_line(
                {
                    "result": Outcome.WON if won else Outcome.LOST,
                    "moves": [str(move) for move in moves],
                    "seconds": round(time.monotonic() - start, 3),
                }
            )
