import json
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from games.cards.engine.notation import write_position
from games.operations.setting_up import migrate
from games.play.models import Game
from games.play.services import log_of


class Command(BaseCommand):
    help = "Prints a game's deal and moves, hidden cards and undos included."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id")

    def handle(self, id: str, **options: Any) -> None:
        migrate()
        game = Game.objects.filter(id=id.strip()).first()
        if game is None:
            raise CommandError(f"There is no game {id!r}.")
        if game.deal is None:
            raise CommandError("That game is still waiting for its deal.")
        moves = [str(move) for move, _ in log_of(game)]
        self.stdout.write(json.dumps({"start": write_position(game.deal.position), "moves": moves}))
