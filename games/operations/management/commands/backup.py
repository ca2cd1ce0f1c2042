from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import OperationalError

from games.operations.backups import back_up


class Command(BaseCommand):
    help = "Writes the whole site, as of one moment, to a file. Play goes on meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, file: Path, **options: Any) -> None:
        try:
            rows = back_up(file.resolve())
        except (OSError, OperationalError) as error:
            raise CommandError(f"No backup was made: {error}") from None
        self.stdout.write(f"Wrote {rows} rows to {file}.")
