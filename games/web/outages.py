import logging
from collections.abc import Callable

from django.db import InterfaceError, InternalError, OperationalError, transaction

logger = logging.getLogger(__name__)

# The database is away, full or busy. Nothing was stored, and the same work may succeed later.
# PostgreSQL ends a transaction that idles too long with an InternalError.
OUTAGE = (OperationalError, InterfaceError, InternalError)


def after_commit(work: Callable[[], object]) -> None:
    """For work whose failure must not fail the commit's caller. An outage is only a warning."""

    def run() -> None:
        try:
            work()
        except OUTAGE as error:
            logger.warning("The database failed the work after a commit: %s", error)

    transaction.on_commit(run, robust=True)
