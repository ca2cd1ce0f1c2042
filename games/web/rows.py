"""Models read and written by plain SQL, for the paths that a crowd takes.

Building a queryset costs several times as much as running it. Anywhere else, use the ORM. These
functions send no model signals, and `where` must be a constant: values go in as parameters.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Field, Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)
Converter = tuple[int, Callable[..., object], object]  # A column's index, its function and itself.

_ON_SQLITE = connection.vendor == "sqlite"
# Follows a column, and takes a list: `f"id {ANY}"`.
ANY = "IN (SELECT value FROM json_each(%s))" if _ON_SQLITE else "= ANY(%s)"
# End a SELECT. A transaction on SQLite has the whole database to itself.
LOCKED = "" if _ON_SQLITE else "FOR NO KEY UPDATE"
UNLESS_LOCKED = "" if _ON_SQLITE else "FOR NO KEY UPDATE SKIP LOCKED"


def fetch(sql: str, *params: object) -> list[Any]:
    """Runs any statement. Times and booleans come back as the database stores them."""
    database = connections[DEFAULT_DB_ALIAS]
    values: list[Any] = list(params)
    for index, value in enumerate(values):
        if isinstance(value, datetime):
            values[index] = database.ops.adapt_datetimefield_value(value)
        elif _ON_SQLITE and isinstance(value, list):
            values[index] = orjson.dumps(value).decode()
    with database.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall()) if cursor.description else []


def column(sql: str, *params: object) -> list[Any]:
    return [value for (value,) in fetch(sql, *params)]


@cache
def _fields(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.concrete_fields}


@cache
def _reading(model: type[Model]) -> tuple[str, list[str], list[Converter]]:
    fields, table = _fields(model), model._meta.db_table
    columns = [field.get_col(table) for field in fields.values()]
    converters: list[Converter] = [
        (index, convert, col)
        for index, col in enumerate(columns)
        for convert in connection.ops.get_db_converters(col) + col.get_db_converters(connection)
    ]
    names = ", ".join(f'"{field.column}"' for field in fields.values())
    return f"SELECT {names} FROM {table} WHERE ", list(fields), converters


def select(model: type[M], where: str, *params: object) -> list[M]:
    start, names, converters = _reading(model)
    database, found = connections[DEFAULT_DB_ALIAS], []
    for values in map(list, fetch(start + where, *params)):
        for index, convert, col in converters:
            if values[index] is not None:
                values[index] = convert(values[index], col, database)
        # As unpickling does it. The model's own __init__ would cost more than the query.
        row = model.__new__(model)
        vars(row).update(zip(names, values, strict=True), _state=ModelState())
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
        found.append(row)
    return found


def first(model: type[M], where: str, *params: object) -> M | None:
    return next(iter(select(model, where, *params)), None)


def _stored(row: Model, names: Iterable[str]) -> dict[str, object]:
    fields, database = _fields(type(row)), connections[DEFAULT_DB_ALIAS]
    return {
        f'"{fields[name].column}"': fields[name].get_db_prep_save(getattr(row, name), database)
        for name in names
    }


def insert(row: M) -> M:
    """For a model whose key is `id`."""
    values = _stored(row, (name for name in _fields(type(row)) if name != "id" or row.pk))
    slots = ", ".join(["%s"] * len(values))
    sql = f"INSERT INTO {row._meta.db_table} ({', '.join(values)}) VALUES ({slots}) RETURNING id"
    [row.pk] = column(sql, *values.values())
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def _update_sql(table: str, columns: Iterable[str]) -> str:
    return f"UPDATE {table} SET {', '.join(f'{name} = %s' for name in columns)} WHERE id = %s"


def update(row: Model, names: Iterable[str]) -> None:
    if values := _stored(row, names):
        fetch(_update_sql(row._meta.db_table, values), *values.values(), row.pk)


def update_each(changes: Iterable[tuple[Model, Iterable[str]]]) -> None:
    """As `update` for each row, with one call to the database for those that change alike."""
    alike: dict[tuple[str, tuple[str, ...]], list[list[Any]]] = defaultdict(list)
    for row, names in changes:
        if values := _stored(row, names):
            alike[row._meta.db_table, tuple(values)].append([*values.values(), row.pk])
    for (table, columns), params in alike.items():
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.executemany(_update_sql(table, columns), params)


def changed_fields(row: Model, before: dict[str, object]) -> list[str]:
    """`before` is a copy of the row's `vars`, taken when it was read."""
    now = vars(row)
    return [name for name in _fields(type(row)) if now[name] != before[name]]
