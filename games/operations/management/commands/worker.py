import os
import signal
import sys
from threading import Event
from typing import Any

from django.core.management import BaseCommand, CommandParser

from games.operations import worker
from games.operations.setting_up import prepare_database


class Command(BaseCommand):
    help = "Proves deals, answers hints and cleans up. `serve` starts one unless told not to."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--until-input-closes", action="store_true")

    def handle(self, until_input_closes: bool, **options: Any) -> None:
        os.nice(5)  # Moves come first.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, _exit)
        prepare_database()
        worker.start()
        if until_input_closes:
            sys.stdin.read()
            _exit()
        Event().wait()


def _exit(*_: object) -> None:
    """At once: a search cannot be interrupted, and nothing half done is ever stored."""
    os._exit(0)
