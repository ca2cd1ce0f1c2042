"""Which of this process's sockets are still there, stored for all of them at once."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from django.utils import timezone

from games.live.sockets import Socket
from games.live.threads import in_thread
from games.races.services.ticking import record_presence
from games.web.outages import OUTAGE
from games.web.refusals import NotFound

logger = logging.getLogger(__name__)

FLUSH_SECONDS = 2
PING_AFTER_SECONDS = 3  # A visible page is never quiet for so long.


class Presence:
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

    async def flush(self) -> None:
        now, gone = timezone.now(), self._gone.copy()
        heard = [id for socket, id in self._seats.items() if socket.heard_at >= self._flushed_at]
        for socket in self._seats.keys() - gone:
            if now.timestamp() - socket.heard_at > PING_AFTER_SECONDS:
                await socket.ping()
        await in_thread(record_presence, heard, [*self.ready], [*self.tickets], now)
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
