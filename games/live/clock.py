"""What a server process does unasked. Every process does all of it, so none is special."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from functools import partial

from django.utils import timezone

from games.live.feeds import newsroom
from games.live.threads import in_thread
from games.web.gate import Application, Message, Receive, Send
from games.web.outages import OUTAGE

logger = logging.getLogger(__name__)

TICK_SECONDS = 1
CATCH_UP_SECONDS = 2

Tick = Callable[[datetime], object]


class Clock:
    """Wraps an application, and calls each tick once a second, in a thread, with the time."""

    def __init__(self, application: Application, ticks: Sequence[Tick]) -> None:
        self.application = application
        self.ticks = ticks
        self._tasks: list[asyncio.Task[None]] = []

    def __call__(self, scope: Message, receive: Receive, send: Send) -> Awaitable[None]:
        self.start()  # Daphne sends no lifespan events.
        return self.application(scope, receive, send)

    def start(self) -> None:
        if self._tasks:
            return
        newsroom.loop = asyncio.get_running_loop()
        routines = [
            _repeat(newsroom.listen, TICK_SECONDS),
            _repeat(newsroom.catch_up, CATCH_UP_SECONDS),
            *(_repeat(partial(_tick, tick), TICK_SECONDS) for tick in self.ticks),
        ]
        self._tasks = [asyncio.create_task(routine) for routine in routines]


async def _tick(tick: Tick) -> None:
    await in_thread(lambda: tick(timezone.now()))


async def _repeat(job: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        try:
            await job()
        except OUTAGE as error:
            logger.warning("The database failed a routine job: %s", error)
        except Exception:
            logger.exception("A routine job failed")
        await asyncio.sleep(seconds)
