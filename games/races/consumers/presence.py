"""Which of this process's sockets are still there, stored for all of them at once."""

from collections.abc import Callable
from contextlib import suppress

from django.utils import timezone

from games.live.sockets import Socket
from games.live.threads import in_background, in_thread, repeat
from games.races.services.presence import record_presence
from games.web.refusals import NotFound

FLUSH_SECONDS = 2
PING_AFTER_SECONDS = 3  # A visible page is never quiet for so long.


class Presence:
    def __init__(self) -> None:
        self.ready: dict[str, str] = {}  # The race of each ready socket, by its Readiness.
        self._tickets: set[str] = set()
        self._seats: dict[Socket, int] = {}
        self._gone: set[Socket] = set()
        self._flushed_at = 0.0
        self._has_started = False

    def add_seat(self, socket: Socket, seat_id: int) -> None:
        self._start()
        self._seats[socket] = seat_id
        socket.on_close(self._gone.add, socket)  # Its last frames are yet to be stored.

    def add_ticket(self, socket: Socket, ticket_id: str) -> None:
        self._start()
        self._tickets.add(ticket_id)
        socket.on_close(self._tickets.discard, ticket_id)

    def ready_in(self, race_id: str) -> list[str]:
        return [id for id, race in self.ready.items() if race == race_id]

    def _start(self) -> None:
        if not self._has_started:
            self._has_started = True
            in_background(repeat(self._flush, FLUSH_SECONDS))

    async def _flush(self) -> None:
        now, gone = timezone.now(), self._gone.copy()
        heard = [id for socket, id in self._seats.items() if socket.heard_at >= self._flushed_at]
        quiet_since = now.timestamp() - PING_AFTER_SECONDS
        for socket in self._seats.keys() - gone:
            if socket.heard_at < quiet_since:
                await socket.ping()
        await in_thread(record_presence, heard, [*self.ready], [*self._tickets], now)
        self._flushed_at = now.timestamp()
        for socket in gone:
            del self._seats[socket]
            self._gone.remove(socket)


def clean_up(work: Callable[[], None]) -> None:
    """After a socket that has closed. Should this fail, its lease runs out."""

    async def run() -> None:
        with suppress(NotFound):
            await in_thread(work)

    in_background(run())


presence = Presence()
