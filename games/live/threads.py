"""Database work and background tasks, for code on the event loop."""

import asyncio
import logging
import threading
import time
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import Executor, ThreadPoolExecutor
from contextvars import Context
from typing import TypeVar, TypeVarTuple

from django.db import close_old_connections
from django.utils import translation

from games.web.outages import OUTAGE

logger = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Channels would run every call on one thread, where a long game loading stalls all the others.
_threads = ThreadPoolExecutor(3, thread_name_prefix="sockets")
_tasks: set[asyncio.Task[None]] = set()


class _Thread(threading.local):
    is_urgent = False  # Moves wait for it, so on SQLite it writes ahead of the others.


this_thread = _Thread()


def own_thread(name: str, urgent: bool) -> Executor:
    return ThreadPoolExecutor(
        1, name, initializer=setattr, initargs=(this_thread, "is_urgent", urgent)
    )


def in_thread(
    work: Callable[[*Arguments], T], *arguments: *Arguments, on: Executor = _threads
) -> Awaitable[T]:
    language = translation.get_language()

    def run() -> T:
        if language != translation.get_language():
            translation.activate(language)
        try:
            return work(*arguments)
        finally:
            close_old_connections()  # Back to the pool, which checks it before its next use.

    return asyncio.get_running_loop().run_in_executor(on, run)


def in_background(work: Coroutine[None, None, object]) -> None:
    """For work that something else finds again if it fails. The failure is only logged."""
    task = asyncio.create_task(_logging_failure(work), context=Context())  # In no one's language.
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


async def repeat(work: Callable[[], Awaitable[object]], seconds: float) -> None:
    while True:
        await _logging_failure(work())
        # On the beat, so that an idle process wakes once for all its chores.
        await asyncio.sleep(seconds - time.time() % seconds)


async def _logging_failure(work: Awaitable[object]) -> None:
    try:
        await work
    except OUTAGE as error:
        logger.warning("The database failed a background job: %s", error)
    except Exception:
        logger.exception("A background job failed")
