"""Reading a thing once, for all of this process's sockets that watch it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar, Generic, Self, TypeVar

from games.live.events import Event, Feed
from games.live.sockets import Socket
from games.live.threads import in_background

logger = logging.getLogger(__name__)

Reading = TypeVar("Reading")

# Sockets are told a few at a time, so that moves are answered in between.
TOLD_AT_ONCE, TELLING_GAP_SECONDS = 20, 0.02
RETRY_SECONDS = 1

_audiences: dict[tuple[type, str], Any] = {}


class Audience(Generic[Reading]):
    """The sockets on one key of a feed. A subclass names the `feed` and writes `read`.

    Each event brings a new reading. Events that come meanwhile are merged, and a socket that has
    fallen behind is shown only the latest.
    """

    feed: ClassVar[Feed]
    rest_seconds: float = 0.1  # Between two readings, at least.
    poll_seconds: float | None = None  # And at most, for what changes without an event.

    def __init__(self, key: str) -> None:
        self.key = key
        self.event: Event = {"version": -1}  # The latest.
        self.reading: Reading | None = None
        self.sockets: dict[Socket, Callable[[Reading], Awaitable[None]]] = {}
        self._behind: set[Socket] = set()
        self._is_stale = asyncio.Event()

    async def read(self) -> Reading | None:
        """Runs on the loop. Nobody is shown None, or the last `reading` if that is given again."""
        raise NotImplementedError

    def closed(self) -> None:
        """Its last socket has gone."""

    @classmethod
    def join(
        cls, socket: Socket, key: str, show: Callable[[Reading], Awaitable[None]], version: int
    ) -> Self:
        """Until the socket closes, calls `show` in its order: soon, and with each later reading.

        `version` is one that the thing is known to have reached.
        """
        audience: Self | None = _audiences.get((cls, key))
        if audience is None:
            audience = _audiences[cls, key] = cls(key)
            cls.feed.follow(key, audience.heard, version)
            in_background(audience._keep_up())
        audience.sockets[socket] = show
        if version > audience.event["version"]:
            audience.heard({"version": version})
        elif audience.reading is None:
            audience.refresh()
        else:
            audience._tell(socket)
        socket.on_close(audience._leave, socket)
        return audience

    def heard(self, event: Event) -> None:
        if event["version"] >= self.event["version"]:
            self.event = event
            self.refresh()

    def refresh(self) -> None:
        self._is_stale.set()

    def _leave(self, socket: Socket) -> None:
        del self.sockets[socket]
        self._behind.discard(socket)
        if not self.sockets:
            del _audiences[type(self), self.key]
            self.feed.unfollow(self.key, self.heard)
            self.refresh()

    async def _keep_up(self) -> None:
        while self.sockets:
            self._is_stale.clear()
            try:
                await self._read_and_tell()
            except Exception as error:
                logger.warning("%s could not be read: %r", self.feed.name, error)
                await asyncio.sleep(RETRY_SECONDS)
                continue
            if self.rest_seconds:
                await asyncio.sleep(self.rest_seconds)
            with suppress(TimeoutError):
                async with asyncio.timeout(self.poll_seconds):
                    await self._is_stale.wait()
        self.closed()

    async def _read_and_tell(self) -> None:
        last, self.reading = self.reading, await self.read()
        for count, socket in enumerate([*self.sockets] if self.reading is not last else [], 1):
            self._tell(socket)
            if count % TOLD_AT_ONCE == 0:
                await asyncio.sleep(TELLING_GAP_SECONDS)

    def _tell(self, socket: Socket) -> None:
        if socket in self.sockets and socket not in self._behind:
            self._behind.add(socket)
            socket.later(partial(self._show, socket))

    async def _show(self, socket: Socket) -> None:
        self._behind.discard(socket)
        if (show := self.sockets.get(socket)) and self.reading is not None:
            await show(self.reading)
