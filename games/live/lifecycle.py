"""The one way in which a race or a tournament is locked, advanced and paused."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

from django.db import models, transaction
from django.utils import timezone

from games.live.changes import Tracked
from games.live.clock import RETURN_TIME, Clocked
from games.live.heartbeat import heartbeat
from games.web.outages import OUTAGE
from games.web.refusals import NotFound

logger = logging.getLogger(__name__)

State = TypeVar("State")


class Contest(Clocked, Tracked):
    """No process owns one. Whichever locks it takes it as far as it can go."""

    finished_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True)  # When the scheduler is next to look at it.
    version = models.IntegerField(default=0)  # Of what its sockets are told.

    class Meta:
        abstract = True


@dataclass(frozen=True)
class Lifecycle(Generic[State]):
    model: type[Contest]
    load: Callable[[str, datetime], State]  # Locks it, or raises NotFound.
    # Is given the time, and the time as far as which every server has judged its moves.
    # Deadlines pass only by the second, so that no outage or waiting move is overlooked.
    step: Callable[[State, datetime, datetime], None]
    stop_clock: Callable[[State, datetime, datetime], None]  # From and until.
    save: Callable[[State, bool], None]  # Tells its sockets of any change, or with True always.

    @contextmanager
    def lock(self, id: str, now: datetime, announce: bool = True) -> Iterator[State]:
        """Locks one for a change, then works out what follows, saves it and tells its sockets."""
        with transaction.atomic():
            yield (state := self.load(id, now))
            self.settle(state, now, announce)

    def settle(self, state: State, now: datetime, announce: bool = True) -> None:
        self.step(state, now, heartbeat.judged_until(now))
        self.save(state, announce)

    def advance(self, id: str, now: datetime, announce: bool = False) -> None:
        """Brings one up to date. Any number of processes may call this at any time."""
        with suppress(NotFound), self.lock(id, now, announce):
            pass

    def advance_each(self, ids: Iterable[str]) -> None:
        for id in set(ids):
            try:
                self.advance(id, timezone.now())
            except OUTAGE:
                raise
            except Exception:  # It must not hold up the others.
                logger.exception("A %s could not be advanced", self.model._meta.verbose_name)

    def due(self, now: datetime) -> list[str]:
        judged = heartbeat.judged_until(now)
        due = self.model._default_manager.filter(finished_at=None, due_at__lte=judged)
        return list(due.values_list("pk", flat=True))

    def pause_all(self, since: datetime, now: datetime) -> None:
        """Allows for an outage. Doing it twice adds nothing, so it may be cut short."""
        unfinished = self.model._default_manager.filter(finished_at=None)
        for id in list(unfinished.values_list("pk", flat=True)):
            with suppress(NotFound), transaction.atomic():
                self.stop_clock(state := self.load(id, now), since, now + RETURN_TIME)
                self.save(state, True)
