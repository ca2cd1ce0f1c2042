"""Whatever may change a derived table queues a key, in its own transaction, and nothing more.

A job then works out those keys' rows afresh, with no lock held, and stores them. So a key may be
queued any number of times, and a crash loses nothing.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from games.web.derived.models import Stale, Version

UPDATE_SECONDS = 0.25
BATCHES_A_RUN = 5  # So that filling an upgraded site leaves time for everything else.

Write = Callable[[], object]  # Each has a transaction of its own, for which moves on SQLite wait.


@dataclass(frozen=True)
class DerivedTable:
    name: str
    plan: Callable[[list[str]], Sequence[Write]]  # Reads, and says what these keys need stored.
    batch: int  # Keys planned at once.

    @property
    def stale(self) -> QuerySet[Stale]:
        return Stale.objects.filter(table=self.name)

    def queue(self, keys: Iterable[str]) -> None:
        Stale.objects.bulk_create(Stale(table=self.name, key=key) for key in keys)

    def is_stale(self, key: str) -> bool:
        return Stale.objects.filter(table=self.name, key=key).exists()

    def update(self) -> None:
        """It takes the newest first, so that no result waits for an upgrade's backlog."""
        for _ in range(BATCHES_A_RUN):
            stale = dict(self.stale.order_by("-id").values_list("id", "key")[: self.batch])
            if not stale or (self._store(stale) and len(stale) < self.batch):
                return

    def _store(self, stale: dict[int, str]) -> bool:
        """False if another updater has written since the plan was begun, as at a takeover."""
        seen = Version.objects.get_or_create(table=self.name)[0].number
        writes = self.plan([*{*stale.values()}]) or [lambda: None]
        for number, write in enumerate(writes, seen):
            with transaction.atomic():
                unchanged = Version.objects.filter(table=self.name, number=number)
                if not unchanged.update(number=number + 1):
                    return False
                write()
                if write is writes[-1]:
                    Stale.objects.filter(id__in=stale).delete()
        return True


def update_all(tables: Iterable[DerivedTable]) -> None:
    """A job. With nothing to do, it costs one small query."""
    if Stale.objects.exists():
        for table in tables:
            table.update()
