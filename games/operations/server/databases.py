"""What SQLite and PostgreSQL each need of a process that migrates or serves."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import FileLock

_MIGRATION_LOCK = 52104
_OLDEST_SQLITE = (3, 35)  # The first with RETURNING, which storing a move needs.


@contextmanager
def migration_lock() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    # Held by a transaction of its own, since a pooler lends a session to other clients.
    with closing(connection.copy()) as holder, holder.cursor() as cursor:
        holder.set_autocommit(False)
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            holder.rollback()


def check_version() -> None:
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise CommandError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and moves need 3.35 or later. "
            "Use a Python with a newer one, or set DATABASE_URL to a PostgreSQL database."
        )


def start_timeouts() -> None:
    """For every connection that this process makes from now on."""
    if connection.vendor == "postgresql":
        connection.start_timeouts()  # type: ignore[attr-defined]
