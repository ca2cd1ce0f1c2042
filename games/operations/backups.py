"""One backup format for SQLite and PostgreSQL, so a restore is also the move between them.

A backup is gzipped JSON Lines: a header that names the migrations in force, then batches of rows.
It is restored into the tables of those migrations and then migrated, so any later release reads it.
docs/backups.md says why neither `dumpdata` nor an SQL dump would do.
"""

import gzip
import os
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from tempfile import mkstemp
from typing import Any, NamedTuple, TypeGuard

import orjson
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.management.color import no_style
from django.core.serializers.json import DjangoJSONEncoder
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model
from django.utils.crypto import salted_hmac

from games.operations.server.snapshots import snapshot
from games.operations.setting_up import migrate
from games.players.models import Player

FORMAT = 1
BATCH = 2000

Migrations = list[tuple[str, str]]


def _tables(migrations: Migrations) -> dict[str, type[Model]]:
    apps = MigrationLoader(None).project_state(migrations).apps
    return {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}


def _columns(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    fields = model._meta.concrete_fields
    return {field.attname: field for field in fields if not field.generated}


def _as_text(value: object) -> object:
    """What JSON has no type for, as each field's `to_python` reads it back."""
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return DjangoJSONEncoder().default(value)


def _secret_check() -> str:
    return salted_hmac("backup", "", algorithm="sha256").hexdigest()[:16]


def _lines() -> Iterator[dict[str, Any]]:
    migrations = sorted(MigrationLoader(connection).applied_migrations)
    if not migrations:
        raise CommandError(f"There is no site to back up in {connection.settings_dict['NAME']}.")
    # Sessions are signed with the secret, and a guest has nothing but a session.
    secret = settings.SECRET_KEY if settings.SECRET_IS_GENERATED else None
    yield {"format": FORMAT, "migrations": migrations, "secret": secret, "check": _secret_check()}
    for table, model in _tables(migrations).items():
        columns = list(_columns(model))
        rows = model._base_manager.order_by().values_list(*columns).iterator(BATCH)
        while batch := list(islice(rows, BATCH)):
            yield {"table": table, "columns": columns, "rows": batch}


def _is_header(line: object) -> TypeGuard[dict[str, Any]]:
    return isinstance(line, dict) and {"format", "migrations"} <= line.keys()


def _is_replaceable(file: Path) -> bool:
    """So that a mistyped name cannot put a backup in place of anything but an earlier one."""
    if not file.is_file():
        return not file.exists()
    with suppress(OSError, EOFError, ValueError, zlib.error), gzip.open(file) as earlier:
        return not file.stat().st_size or _is_header(orjson.loads(earlier.readline(1 << 20)))
    return False


def back_up(file: Path) -> int:
    """Writes the whole file or none of it, and returns the number of rows."""
    if not _is_replaceable(file):
        raise CommandError(f"{file} exists and is not a backup. Name another file.")
    descriptor, name = mkstemp(".part", f".{file.name}.", file.parent)
    draft, rows = Path(name), 0
    try:
        with os.fdopen(descriptor, "wb") as disk:
            with snapshot(), gzip.open(disk, "wb", compresslevel=3) as output:
                for line in _lines():
                    output.write(orjson.dumps(line, _as_text, option=orjson.OPT_APPEND_NEWLINE))
                    rows += len(line.get("rows", ()))
            disk.flush()
            os.fsync(disk)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
    return rows


class Restored(NamedTuple):
    rows: int
    made_at: datetime
    keeps_sessions: bool


def restore(file: Path) -> Restored:
    """Fills a database that has no players."""
    with gzip.open(file) as source:
        lines = map(orjson.loads, source)
        header = next(lines, None)
        if not _is_header(header):
            raise CommandError(f"{file} is not a backup of this site.")
        migrations = [(app, name) for app, name in header["migrations"]]
        if header["format"] != FORMAT or {*migrations} - {*MigrationLoader(None).graph.nodes}:
            raise CommandError(f"{file} was made by a later release. Upgrade first.")
        _make_tables(migrations)
        try:
            rows = _load(lines, _tables(migrations))
        except (LookupError, TypeError, ValidationError, IntegrityError, DataError) as error:
            # Gzip checks its sum only at the end, so a fault on the disk may be met as a bad row.
            raise ValueError(f"it is damaged ({type(error).__name__}).") from None
    if adopted := header["secret"] and settings.SECRET_IS_GENERATED:
        (settings.DATA_DIR / "secret").write_text(header["secret"])
    migrate()
    made_at = datetime.fromtimestamp(source.mtime or file.stat().st_mtime, UTC)  # Gzip notes it.
    return Restored(rows, made_at, bool(adopted) or header["check"] == _secret_check())


def _make_tables(migrations: Migrations) -> None:
    if Player._meta.db_table in connection.introspection.table_names() and Player.objects.exists():
        raise CommandError("This database has players already. Restore into a new one.")
    executor = MigrationExecutor(connection)
    if executor.loader.applied_migrations.keys() - executor.loader.graph.nodes.keys():
        raise CommandError("This database belongs to another site. Restore into a new one.")
    if executor.loader.applied_migrations.keys() - {*migrations}:
        executor.migrate([(app, None) for app in executor.loader.migrated_apps])
    executor = MigrationExecutor(connection)
    executor.migrate(list(dict(migrations).items()))  # Each app's last.


@transaction.atomic
def _load(batches: Iterable[dict[str, Any]], tables: dict[str, type[Model]]) -> int:
    operations, count = connection.ops, 0
    operations.execute_sql_flush(operations.sql_flush(no_style(), list(tables)))
    with connection.cursor() as cursor:
        for batch in batches:
            model = tables[batch["table"]]
            fields = [_columns(model)[column] for column in batch["columns"]]
            names = ", ".join(operations.quote_name(str(field.column)) for field in fields)
            cursor.executemany(
                f"INSERT INTO {operations.quote_name(model._meta.db_table)} ({names}) "
                f"VALUES ({', '.join(['%s'] * len(fields))})",
                [list(map(_stored, fields, row)) for row in batch["rows"]],
            )
            count += len(batch["rows"])
        for statement in operations.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
    return count


def _stored(field: "Field[Any, Any]", value: object) -> Any:
    return field.get_db_prep_save(None if value is None else field.to_python(value), connection)
