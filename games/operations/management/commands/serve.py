import asyncio
from contextlib import ExitStack
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone
from django.utils.module_loading import import_string

from games.cards.engine.rules import HEADLINE
from games.live.threads import in_thread
from games.operations import setting_up
from games.operations.health import missing
from games.operations.metrics import serve_metrics
from games.operations.server.daphne import Background, Daphne
from games.operations.supervisor import Supervisor
from games.web.links import served_at


class Command(BaseCommand):
    help = "Sets up what is missing, then runs the whole service."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--data-dir", help="for the SQLite file and the generated secret")
        parser.add_argument("--no-worker", action="store_true", help="it runs elsewhere")
        parser.add_argument("--metrics-port", type=int, help="serves Prometheus metrics there")

    def handle(self, host: str, port: int, no_worker: bool, **options: Any) -> None:
        if not 0 < port < 65536:
            raise CommandError("--port must be from 1 to 65535.")
        self._say(f"Setting up, with data in {settings.DATA_DIR}")
        setting_up.prepare_database()
        if options["metrics_port"]:
            serve_metrics(host, options["metrics_port"])
        settings.LISTEN_HOST = host
        background: list[Background] = [partial(self._announce, served_at(port))]
        with ExitStack() as stack:
            if not no_worker:
                supervisor = Supervisor()
                stack.callback(supervisor.stop)
                background.append(supervisor.watch)
            Daphne(import_string(settings.ASGI_APPLICATION), host, port, background).serve()

    async def _announce(self, address: str) -> None:
        polls = 0
        while waiting := await in_thread(missing, timezone.now(), HEADLINE):
            if polls == 0:
                self._say("Preparing deals. The first time, the solver is compiled first.")
            if polls % 6 == 0:
                self._say(f"  {polls // 2:3} s  waiting for {', '.join(waiting)}")
            polls += 1
            await asyncio.sleep(0.5)
        self._say(f"Ready: play at {address}/ (Ctrl-C stops)")

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
