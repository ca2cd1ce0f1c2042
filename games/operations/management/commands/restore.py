import zlib
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import OperationalError

from games.operations.backups import restore


class Command(BaseCommand):
    help = "Loads a backup, made on SQLite or PostgreSQL, into a database that has no players."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, file: Path, **options: Any) -> None:
        try:
            rows, same_secret = restore(file)
        except (OSError, EOFError, ValueError, zlib.error, OperationalError) as error:
            raise CommandError(f"Nothing was restored from {file}: {error}") from None
        self.stdout.write(f"Restored {rows} rows.")
        if not same_secret:
            self.stderr.write(
                "SECRET_KEY is not the old site's. Set it to that (the `secret` file in its data "
                "folder) before serving, or everyone is signed out and guests lose their games."
            )
