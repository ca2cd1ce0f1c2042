"""Database work for code on the event loop."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync

P = ParamSpec("P")
T = TypeVar("T")

# Channels would run every call on one thread, where a long game loading stalls all the others.
_threads = ThreadPoolExecutor(4, thread_name_prefix="sockets")


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    run = DatabaseSyncToAsync(work, thread_sensitive=False, executor=_threads)
    return await run(*args, **kwargs)
