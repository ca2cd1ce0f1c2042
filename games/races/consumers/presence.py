"""Which of this process's sockets are still there, stored for all of them at once."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from games.live.sockets import Socket
from games.live.threads import in_thread
from games.races.services.ticking import record_presence
from games.web.outages import OUTAGE
from games.web.refusals import NotFound

logger = logging.getLogger(__name__)

FLUSH_SECONDS = 2


class Presence:
    """The loop changes these while a thread flushes them, so each is copied before it is read."""

    def __init__(self) -> None:
        self.ready: dict[str, str] = {}  # The race of each ready socket, by its Readiness.
        self.tickets: set[str] = set()
        self._seats: dict[Socket, int] = {}
        self._gone: set[Socket] = set()
        self._flushed_at = 0.0
        self._farewells: set[asyncio.Task[None]] = set()

    def attend(self, socket: Socket, seat_id: int) -> None:
        self._seats[socket] = seat_id
        socket.on_close(self._gone.add, socket)  # Its last frames are yet to be stored.

    def ready_in(self, race_id: str) -> list[str]:
        return [id for id, race in self.ready.items() if race == race_id]

    def flush(self, now: datetime) -> None:
        """A tick."""
        since, gone = self._flushed_at, self._gone.copy()
        if now.timestamp() - since < FLUSH_SECONDS:
            return
        heard = [seat for socket, seat in self._seats.copy().items() if socket.heard_at >= since]
        record_presence(heard, self.ready.copy().keys(), self.tickets.copy(), now)
        self._flushed_at = now.timestamp()
        for socket in gone:
            del self._seats[socket]
            self._gone.remove(socket)

    def farewell(self, work: Callable[[], None]) -> None:
        """Tidies up after a socket that has closed. Should this fail, its lease runs out."""

        async def tidy() -> None:
            try:
                with suppress(NotFound):
                    await in_thread(work)
            except OUTAGE as error:
                logger.warning("The database failed a closed socket: %s", error)

        task = asyncio.create_task(tidy())
        self._farewells.add(task)
        task.add_done_callback(self._farewells.discard)


presence = Presence()
