from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from games.cards.engine.notation import write_position
from games.cards.engine.rules import UnknownVariant, rules_for
from games.cards.engine.shuffle import deal
from games.operations.tools.files import print_line


class Command(BaseCommand):
    help = "Prints the plain shuffle for a seed, as a position."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("variant")
        parser.add_argument("seed", help="any text")

    def handle(self, variant: str, seed: str, **options: Any) -> None:
        try:
            position = deal(rules_for(variant), seed.strip())
        except UnknownVariant as error:
            raise CommandError(error) from None
        except UnicodeEncodeError:
            raise CommandError("The seed is not UTF-8 text.") from None
        print_line(write_position(position))
