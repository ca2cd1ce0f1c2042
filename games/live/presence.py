"""Who is there. Each process renews the leases of all its own sockets together."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games.live.models import Lease, Presence
from games.live.sockets import Socket
from games.live.threads import in_background, in_thread, repeat
from games.web.refusals import NotFound

RENEW_SECONDS = 2
PING_AFTER_SECONDS = 3  # A visible page is never quiet for so long.
BATCH = 500  # Leases in one statement, so that on SQLite no move waits long for it.


@transaction.atomic(savepoint=False)
def renew(leases: Sequence[Lease], now: datetime) -> None:
    """For leases of one model. It stores those that are new, but brings back none that has been
    deleted, and waits for none that is locked."""
    rows = type(leases[0])._default_manager
    # In order, so that two processes cannot deadlock.
    new = sorted((lease for lease in leases if lease._state.adding), key=lambda lease: lease.pk)
    for lease in new:
        lease.heard_at = now
    rows.bulk_create(new, update_conflicts=True, unique_fields=["pk"], update_fields=["heard_at"])
    if len(new) < len(leases):
        own = rows.filter(pk__in=[lease.pk for lease in leases], heard_at__lt=now)
        rows.filter(pk__in=own.select_for_update(skip_locked=True, no_key=True)).update(
            heard_at=now
        )


def present(place: str, since: datetime) -> dict[str, datetime]:
    """The holders who have been there since then, each with when they last were."""
    leases = Presence.objects.filter(place=place, heard_at__gt=since).order_by("heard_at")
    return dict(leases.values_list("holder", "heard_at"))


def clean_up(work: Callable[[], object]) -> None:
    """After a socket that has closed. Should this fail, its lease runs out."""

    async def run() -> None:
        with suppress(NotFound):
            await in_thread(work)

    in_background(run())


@dataclass
class _Held:
    lease: Lease
    seconds: float
    must_answer: bool
    sockets: set[Socket] = field(default_factory=set)
    renewed_at: float = 0
    heard_at: float = 0  # From a socket that has closed since.

    def is_there(self) -> bool:
        if not self.must_answer:
            return bool(self.sockets)
        heard = (socket.heard_at if socket.can_ping else time.time() for socket in self.sockets)
        return max([self.heard_at, *heard]) > self.renewed_at


class Leases:
    """Those that this process's sockets hold."""

    def __init__(self) -> None:
        self._held: dict[Lease, _Held] = {}
        self._has_started = False

    def hold(
        self, socket: Socket, lease: Lease, seconds: float = 0, must_answer: bool = False
    ) -> None:
        """Renews it while the socket is open, with at least so many `seconds` between.

        With `must_answer`, being open is not enough: a quiet socket is pinged.
        """
        if not self._has_started:
            self._has_started = True
            in_background(repeat(self.renew_due, RENEW_SECONDS))
        held = self._held.setdefault(lease, _Held(lease, seconds, must_answer))
        held.sockets.add(socket)
        socket.on_close(self.release, socket, lease)

    def release(self, socket: Socket, lease: Lease) -> None:
        if (held := self._held.get(lease)) and socket in held.sockets:
            held.sockets.remove(socket)
            held.heard_at = max(held.heard_at, socket.heard_at)

    async def renew_due(self) -> None:
        now, due = timezone.now(), defaultdict(list)
        at = now.timestamp()
        for held in list(self._held.values()):
            if at - held.renewed_at < held.seconds:
                continue  # It is kept till then, so going from page to page writes nothing.
            if held.is_there():
                due[type(held.lease)].append(held)
            elif not held.sockets:
                del self._held[held.lease]
            for socket in list(held.sockets) if held.must_answer else ():
                if socket.heard_at < at - PING_AFTER_SECONDS:
                    await socket.ping()
        for alike in due.values():
            for first in range(0, len(alike), BATCH):
                batch = alike[first : first + BATCH]
                await in_thread(renew, [held.lease for held in batch], now)
                for held in batch:
                    held.renewed_at = at


leases = Leases()
