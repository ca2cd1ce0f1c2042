"""What a server process does unasked. Every process does all of it, so none is special."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime

from django.utils import timezone

from games.live.feeds import newsroom
from games.live.heartbeat import HEARTBEAT_SECONDS, OnOutage, heartbeat
from games.live.threads import in_thread
from games.web.gate import Application, Message, Receive, Send
from games.web.outages import OUTAGE

logger = logging.getLogger(__name__)

CATCH_UP_SECONDS = 2

Routine = tuple[Callable[[], Awaitable[object]], float]  # A job, and the seconds between its runs.


def tick(job: Callable[[datetime], object], seconds: float = 1) -> Routine:
    """A routine that is called in a thread, with the time."""
    return lambda: in_thread(lambda: job(timezone.now())), seconds


class Clock:
    """Wraps an application, and runs the routines beside it."""

    def __init__(
        self, application: Application, routines: Sequence[Routine], on_outage: OnOutage
    ) -> None:
        self.application, self.routines, self.on_outage = application, routines, on_outage
        self._tasks: list[asyncio.Task[None]] = []

    def __call__(self, scope: Message, receive: Receive, send: Send) -> Awaitable[None]:
        self.start()  # Daphne sends no lifespan events.
        return self.application(scope, receive, send)

    def start(self) -> None:
        if self._tasks:
            return
        newsroom.loop = asyncio.get_running_loop()
        heartbeat.start(self.on_outage)
        routines: list[Routine] = [
            (heartbeat.send, HEARTBEAT_SECONDS),
            (newsroom.listen, 1),
            (newsroom.catch_up, CATCH_UP_SECONDS),
            *self.routines,
        ]
        self._tasks = [asyncio.create_task(_repeat(*routine)) for routine in routines]


async def _repeat(job: Callable[[], Awaitable[object]], seconds: float) -> None:
    while True:
        try:
            await job()
        except OUTAGE as error:
            logger.warning("The database failed a routine job: %s", error)
        except Exception:
            logger.exception("A routine job failed")
        await asyncio.sleep(seconds)
