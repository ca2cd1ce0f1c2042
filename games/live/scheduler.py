"""Jobs that are due by the clock. One server at a time runs them: the oldest that is alive.

Two may overlap as one takes over, or as a frozen one wakes, so every job is safe to run twice.
"""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import partial
from typing import NamedTuple

from django.utils import timezone

from games.live.events import bus
from games.live.heartbeat import HEARTBEAT_SECONDS, OnOutage, heartbeat
from games.live.threads import in_background, in_thread, repeat
from games.web.gate import Application, Message, Receive, Send

_threads = ThreadPoolExecutor(2, thread_name_prefix="jobs")


class Job(NamedTuple):
    work: Callable[[datetime], object]  # Called in a thread, with the time.
    seconds: float = 1  # Between the end of one run and the next.


class Scheduler:
    """Wraps an application, and runs beside it the heartbeat, the event bus and the jobs."""

    def __init__(self, application: Application, jobs: Sequence[Job], on_outage: OnOutage) -> None:
        self.application, self.jobs, self.on_outage = application, jobs, on_outage
        self._has_started = False

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        self.start()  # Daphne sends no lifespan events.
        await self.application(scope, receive, send)

    def start(self) -> None:
        if self._has_started:
            return
        self._has_started = True
        heartbeat.start(self.on_outage)
        in_background(repeat(heartbeat.send, HEARTBEAT_SECONDS))
        bus.start(asyncio.get_running_loop())
        for job in self.jobs:
            in_background(repeat(partial(_run, job), job.seconds))


async def _run(job: Job) -> None:
    if heartbeat.is_oldest:
        await in_thread(lambda: job.work(timezone.now()), on=_threads)
