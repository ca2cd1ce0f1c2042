"""What a site needs before it can serve. Any number of processes may do this at once."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

_MIGRATION_LOCK = 52104
_OLDEST_SQLITE = (3, 35)  # The first with RETURNING, which storing a move needs.


@contextmanager
def _migration_lock() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
    else:
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield


def migrate() -> None:
    try:
        with _migration_lock():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, skip_checks=True)
    except OperationalError as error:
        raise CommandError(f"Cannot use the database: {error}") from None
    connection.close()


def prepare_database() -> None:
    """For the server and the worker. Other commands need no recent SQLite and no timeouts."""
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise CommandError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and moves need 3.35 or later. "
            "Use a Python with a newer one, or set DATABASE_URL to a PostgreSQL database."
        )
    migrate()
    if connection.vendor == "postgresql":
        connection.start_timeouts()  # type: ignore[attr-defined]


def collect_static_files() -> None:
    root = Path(settings.STATIC_ROOT)
    done = root.with_suffix(".done")
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not done.exists():
            shutil.rmtree(root.parent, ignore_errors=True)
            call_command("collectstatic", interactive=False, verbosity=0)
            done.touch()
