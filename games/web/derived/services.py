"""Whatever may change a derived table queues a key, in its own transaction, and nothing more.

A job then works out those keys' rows afresh, with no lock held, and stores them. So a key may be
queued any number of times, and a crash loses nothing.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from django.db import transaction
from django.db.models import QuerySet

from games.web.derived.models import Stale, Version

BATCH = 40  # Keys planned at once.
BATCHES_A_RUN = 15  # So that filling an upgraded site leaves time for everything else.

Write = Callable[[], object]  # Small, since moves on SQLite wait for its transaction.


@dataclass(frozen=True)
class DerivedTable:
    name: str
    plan: Callable[[list[str]], Sequence[Write]]  # Reads, and says what these keys need stored.

    @property
    def stale(self) -> QuerySet[Stale]:
        return Stale.objects.filter(table=self.name)

    def queue(self, keys: Iterable[str]) -> None:
        Stale.objects.bulk_create(Stale(table=self.name, key=key) for key in keys)


def update(*tables: DerivedTable) -> None:
    """It takes the newest first, so that no result waits for an upgrade's backlog."""
    queue = Stale.objects.filter(table__in=[table.name for table in tables]).order_by("-id")
    for _ in range(BATCHES_A_RUN):
        stale = list(queue[:BATCH])
        if not stale or (_store(tables, stale) and len(stale) < BATCH):
            return


def _store(tables: Sequence[DerivedTable], stale: list[Stale]) -> bool:
    """False if another updater has written since the plans were begun, as at a takeover."""
    seen = Version.objects.get_or_create(id=1)[0].number
    keys = {table: {each.key for each in stale if each.table == table.name} for table in tables}
    plans = [table.plan([*own]) for table, own in keys.items() if own]
    steps = [*zip_longest(*plans)] or [()]  # The tables' writes share transactions.
    for number, writes in enumerate(steps, seen):
        with transaction.atomic():
            if not Version.objects.filter(number=number).update(number=number + 1):
                return False
            for write in filter(None, writes):
                write()
            if writes is steps[-1]:
                Stale.objects.filter(id__in=[each.id for each in stale]).delete()
    return True
