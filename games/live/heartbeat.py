"""Each server process writes a row twice a second. Two facts follow from those rows.

A gap in all of them is an outage, for which the clocks of races are stopped. And each says how far
its process has judged the moves that reached it, so nothing is decided while an earlier move waits.
"""

import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta

from django.utils import timezone

from games.live.batches import Batcher
from games.live.models import Server
from games.web.ids import new_id

HEARTBEAT_SECONDS = 0.5
# A move that comes within this time of a heartbeat is played at once. A later one waits for the
# next heartbeat, so no move is ever stored from an outage that has not been allowed for.
GOOD_FOR = timedelta(seconds=1)
DEAD_AFTER = timedelta(seconds=3)

OnOutage = Callable[[datetime, datetime], None]  # Its start and its end.


class Heartbeat:
    def __init__(self) -> None:
        self.id = new_id()
        # For each socket with frames to answer, when the first of them came.
        self.unanswered: dict[object, float] = {}
        self._on_outage: OnOutage | None = None
        self._good_until = 0.0
        self._others_judged_until: list[float] = []
        self._was_serving = False
        self._beats = Batcher(self._beat_for, most=100_000)

    def start(self, on_outage: OnOutage) -> None:
        """Makes this process a server. `on_outage` may be called more than once for one outage."""
        self._on_outage = on_outage

    async def send(self) -> None:
        await self._beats.ask(None)

    def is_good_at(self, at: float) -> bool:
        return at <= self._good_until

    async def wait_for(self, at: float) -> None:
        """Returns once any outage before this time has been allowed for: as a rule, at once."""
        while not self.is_good_at(at):
            await self.send()

    def judged_until(self, now: datetime) -> datetime:
        """Every move that reached any server before this time has been stored or refused."""
        limits = [*self.unanswered.copy().values(), *self._others_judged_until]
        if self._on_outage:
            limits.append(self._good_until)
        return min([now, *(datetime.fromtimestamp(limit, UTC) for limit in limits)])

    def _beat_for(self, waiting: Sequence[None]) -> Sequence[None]:
        self.beat(timezone.now())
        return waiting

    def beat(self, now: datetime) -> None:
        # After a start or a failure the sockets have dropped, so even a short gap is an outage.
        tolerated = DEAD_AFTER if self._was_serving else GOOD_FOR
        self._was_serving = False
        oldest = min(self.unanswered.copy().values(), default=time.time())
        servers = list(Server.objects.all())
        last = max((server.beat_at for server in servers), default=now)
        if now - last > tolerated and self._on_outage:
            self._on_outage(last + GOOD_FOR, now)
        row = {"beat_at": now, "judged_until": min(now, datetime.fromtimestamp(oldest, UTC))}
        if not Server.objects.filter(id=self.id).update(**row):
            Server.objects.create(id=self.id, **row)
        others = [server for server in servers if server.id != self.id]
        if dead := [server.id for server in others if now - server.beat_at > DEAD_AFTER]:
            Server.objects.filter(id__in=dead, beat_at__lt=now - DEAD_AFTER).delete()
        self._others_judged_until = [
            server.judged_until.timestamp() for server in others if server.id not in dead
        ]
        self._good_until = (now + GOOD_FOR).timestamp()
        self._was_serving = True


heartbeat = Heartbeat()
