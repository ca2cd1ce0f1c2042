"""Daphne, as `serve` runs it."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from django.core.management import CommandError

from games.live.clock import Clock

Background = Callable[[], Coroutine[None, None, None]]


class Daphne(Server):  # type: ignore[misc]
    def __init__(
        self, application: Clock, host: str, port: int, background: Sequence[Background]
    ) -> None:
        super().__init__(application, build_endpoint_description_strings(host=host, port=port))
        self.background = background
        self.failure = ""

    def serve(self) -> None:
        """Returns after SIGINT or SIGTERM."""
        twisted_loop.call_soon(self._begin)
        self.run()
        if self.failure:
            raise CommandError(self.failure)

    def _begin(self) -> None:
        self.application.start()
        self.tasks = [asyncio.create_task(job()) for job in self.background]

    def listen_error(self, failure: object) -> None:
        self.failure = failure.getErrorMessage()  # type: ignore[attr-defined]
        self.stop()
