from typing import Any

from django.core.management import BaseCommand, CommandParser

from games.cards.engine.legality import legal_moves
from games.operations.tools.files import FILE_HELP, positions_in, print_line


class Command(BaseCommand):
    help = "Prints each position's legal moves, as a sorted JSON list."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help=FILE_HELP)

    def handle(self, file: str, **options: Any) -> None:
        for position in positions_in(file):
            print_line(sorted(map(str, legal_moves(position))))
