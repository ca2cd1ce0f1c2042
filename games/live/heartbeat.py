"""Each server process writes a row twice a second. Three facts follow from those rows.

A gap in all of them is an outage, for which the clocks are stopped. Each says how far its
process has judged the moves that reached it, so nothing is decided while an earlier move waits.
And the oldest is the scheduler's lease: once it is three seconds stale, the next takes over.
"""

import asyncio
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
        self.is_oldest = False
        self.peers: dict[str, float] = {}  # How far each other live server has judged.
        # A write that has failed. A full disk may take a heartbeat's, so this must pass first.
        self.probe: Callable[[], object] | None = None
        self._on_outage: OnOutage | None = None
        self._good_until = 0.0
        self._was_serving = False
        self._senders = Batcher(self._send_for, most=100_000, urgent=True)

    def start(self, on_outage: OnOutage) -> None:
        """Makes this process a server. `on_outage` may be called more than once for one outage."""
        self._on_outage = on_outage

    async def send(self) -> None:
        await self._senders.ask(None)

    def is_good_at(self, at: float) -> bool:
        return at <= self._good_until

    async def wait_for(self, at: float) -> None:
        """Returns once any outage before this time has been allowed for: as a rule, at once."""
        while not self.is_good_at(at):
            await self.send()

    def judged_until(self, now: datetime) -> datetime:
        """Every move that reached any server before this time has been stored or refused."""
        limits = [*self.unanswered.copy().values(), *self.peers.values()]
        if self._on_outage:
            limits.append(self._good_until)
        return min([now, *(datetime.fromtimestamp(limit, UTC) for limit in limits)])

    async def wait_until_judged(self, at: datetime) -> None:
        """Returns once no move from that millisecond or before is waiting on any server."""
        while self.judged_until(timezone.now()) <= at + timedelta(milliseconds=1):
            await asyncio.sleep(0.02)

    def _send_for(self, waiting: Sequence[None]) -> Sequence[None]:
        self.beat(timezone.now())
        return waiting

    def beat(self, now: datetime) -> None:
        # After a start or a failure the sockets have dropped, so even a short gap is an outage.
        tolerated = DEAD_AFTER if self._was_serving else GOOD_FOR
        self._was_serving = False
        if self.probe:
            self.probe()
            self.probe = None
        waiting_since = min(self.unanswered.copy().values(), default=time.time())
        servers = Server.objects.in_bulk()
        last = max((server.beat_at for server in servers.values()), default=now)
        if now - last > tolerated and self._on_outage:
            self._on_outage(last + GOOD_FOR, now)
            now = max(now, timezone.now())  # Or a long pausing would pass for another outage.

        own = servers.pop(self.id, None) or Server(self.id, joined_at=now)
        own.beat_at, own.judged_until = now, min(now, datetime.fromtimestamp(waiting_since, UTC))
        own.save()
        alive = [server for server in servers.values() if now - server.beat_at <= DEAD_AFTER]
        if len(alive) < len(servers):
            Server.objects.filter(beat_at__lt=now - DEAD_AFTER).delete()

        self.is_oldest = all((own.joined_at, own.id) < (each.joined_at, each.id) for each in alive)
        self.peers = {server.id: server.judged_until.timestamp() for server in alive}
        self._good_until = (now + GOOD_FOR).timestamp()
        self._was_serving = True


heartbeat = Heartbeat()
