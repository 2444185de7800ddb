"""Plain SQL for the request that saves an answer. Building a query takes the ORM ten times
as long as the database takes to run it.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


@cache
def columns(model: type[Model], alias: str) -> str:
    return ", ".join(f'{alias}."{field.column}"' for field in model._meta.concrete_fields)


def locked(alias: str, *, skip: bool = False) -> str:
    """SQLite needs no clause: its transactions hold the whole database."""
    if connections[DEFAULT_DB_ALIAS].vendor == "sqlite":
        return ""
    return f" FOR NO KEY UPDATE OF {alias}" + " SKIP LOCKED" * skip


def fetch(sql: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall() if cursor.description else []


def select(sql: str, values: Sequence[Any], *models: type[Model]) -> list[list[Any]]:
    """Each row starts with the `columns` of the models, which become instances."""
    connection, found = connections[DEFAULT_DB_ALIAS], []
    for row in fetch(sql, values):
        rest, built = list(row), []
        for model in models:
            for place, column, convert in _converters(model, connection.vendor):
                rest[place] = convert(rest[place], column, connection)
            width = len(model._meta.concrete_fields)
            built.append(model.from_db(DEFAULT_DB_ALIAS, [], rest[:width]))
            del rest[:width]
        found.append(built + rest)
    return found


def insert(row: Model, on_conflict: str = "") -> None:
    names = [field.attname for field in row._meta.concrete_fields if not field.primary_key]
    listed, marks = ", ".join(f'"{name}"' for name in names), ", ".join(["%s"] * len(names))
    sql = f"INSERT INTO {row._meta.db_table} ({listed}) VALUES ({marks}) {on_conflict}"
    fetch(sql, _stored(row, names))


def update(row: Model, names: Sequence[str]) -> None:
    changes = ", ".join(f'"{name}" = %s' for name in names)
    fetch(
        f"UPDATE {row._meta.db_table} SET {changes} WHERE id = %s", [*_stored(row, names), row.pk]
    )


def _stored(row: Model, names: Sequence[str]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    fields: list[Any] = [row._meta.get_field(name) for name in names]
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


@cache
def _converters(model: type[Model], vendor: str) -> list[tuple[int, Any, Any]]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [
        (place, column, convert)
        for place, field in enumerate(model._meta.concrete_fields)
        for column in [field.get_col(model._meta.db_table)]
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
