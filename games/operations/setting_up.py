"""What a site's database needs before it is used. Any number of processes may do this at once."""

from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from games.operations.server import databases


def migrate() -> None:
    try:
        with databases.migration_lock():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, skip_checks=True)
    except OperationalError as error:
        raise CommandError(f"Cannot use the database: {error}") from None
    connection.close()


def prepare_database() -> None:
    """For the server and the worker. Other commands need no recent SQLite and no timeouts."""
    databases.check_version()
    migrate()
    databases.start_timeouts()
