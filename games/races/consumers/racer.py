"""What a race adds to the game socket."""

from collections import defaultdict

from django.db.models import F
from django.utils import timezone

from games.live.models import Presence
from games.live.presence import clean_up, leases
from games.live.threads import in_thread
from games.play.consumers import GameSocket
from games.races.consumers.commentary import Commentary
from games.races.consumers.field import Field, Snapshot
from games.races.models import Seat
from games.races.services.seating import declare_ready, withdraw_ready

_ready: dict[str, set[Presence]] = defaultdict(set)  # This process's ready sockets, by race.


class Racer:
    seat: Seat

    def __init__(self, socket: GameSocket) -> None:
        self.socket = socket
        self._lease: Presence | None = None  # While it is ready.
        self._is_waiting = False
        self._answered_call: float | None = None

    async def opened(self) -> None:
        if not (found := await in_thread(_seat_of, self.socket.game.id)):
            return  # They left before the start.
        self.seat, version = found
        self._is_waiting = self.socket.game.opens_at is None
        self.commentary = Commentary(self.socket, self.seat.race_id, self.seat.number)
        if not self.seat.done:
            leases.hold(self.socket, self.seat, must_answer=True)
        Field.join(self.socket, self.seat.race_id, self._show, version)

    async def ready(self, ready: bool) -> None:
        if ready and self._is_waiting and not self._lease:
            self._lease = lease = Presence(place=self.seat.race_id, holder=str(self.seat.id))
            _ready[lease.place].add(lease)
            await in_thread(declare_ready, [*_ready[lease.place]], timezone.now())
            leases.hold(self.socket, lease)
            self.socket.on_close(self._closed)
        elif not ready and (dropped := self._drop_lease()):
            await in_thread(withdraw_ready, dropped, timezone.now())

    def _drop_lease(self) -> Presence | None:
        lease, self._lease = self._lease, None
        if lease:
            leases.release(self.socket, lease)
            _ready[lease.place].discard(lease)
            if not _ready[lease.place]:
                del _ready[lease.place]
        return lease

    def _closed(self) -> None:
        if lease := self._drop_lease():
            clean_up(lambda: withdraw_ready(lease, timezone.now()))

    async def _show(self, now: Snapshot) -> None:
        event = now.event
        if version := now.game_versions.get(self.seat.number):
            await self.socket.catch_up(version)  # A game's last `state` comes before the `result`.
        await self.commentary.tell(now)
        self._is_waiting = event["summary"]["status"] == "waiting"
        if not self._is_waiting:
            self._drop_lease()
            if now.is_over:
                leases.release(self.socket, self.seat)
        elif self._lease and event["called_at"] not in (None, self._answered_call):
            self._answered_call = event["called_at"]
            await in_thread(declare_ready, [*_ready[self.seat.race_id]], timezone.now())


def _seat_of(game_id: str) -> tuple[Seat, int] | None:
    """With its race's version."""
    seats = (
        Seat.objects.filter(game=game_id)
        .only("race", "number", "done")
        .annotate(version=F("race__version"))
    )
    return next(((seat, seat.version) for seat in seats), None)
