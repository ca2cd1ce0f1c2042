from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser

from games.operations.setting_up import migrate
from games.players.credentials import issue_token
from games.players.models import Player
from games.players.services import save_account


class Command(BaseCommand):
    help = "Makes an account and prints its API token."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--bot", action="store_true", help="declares it a bot, for good")

    def handle(self, name: str, bot: bool, **options: Any) -> None:
        migrate()
        player = Player(name=name, is_bot=bot)
        player.set_unusable_password()
        try:
            player.full_clean()
            save_account(player)
        except ValidationError as error:
            raise CommandError(error.messages[0]) from None
        self.stdout.write(issue_token(player, label="From the command line"))
