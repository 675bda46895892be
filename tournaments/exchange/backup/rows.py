"""Dumps and loads table rows, as values that mean the same to SQLite and PostgreSQL."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, JSONField, Model, TextField
from django.db.models.functions import Cast

from tournaments.exchange.backup.layout import Table
from tournaments.exchange.backup.schema import Models

BATCH = 200


def dump(model: type[Model]) -> Table:
    """Return a model's rows.

    JSON is dumped as its stored text, which keeps the order of keys and tells JSON's null from SQL's.
    """
    fields = _fields(model)
    values = [Cast(f.attname, TextField()) if isinstance(f, JSONField) else f.attname for f in fields.values()]
    rows = model._base_manager.order_by().values_list(*values).iterator(BATCH)
    return Table(model._meta.db_table, list(fields), rows)


def load(models: Models, tables: Iterable[Table]) -> None:
    """Replace all rows with the backup's. Foreign keys are checked at the end, so the tables can come in any order."""
    connection.check_constraints()  # also defers again the checks that a migration has made immediate
    # Rows that a migration has added are in the backup too.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(models)))
    for table in tables:
        _insert(models[table.name], table)
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _insert(model: type[Model], table: Table) -> None:
    """Insert a table's rows with plain SQL, because saving a model would reset its automatic timestamps."""
    database = connections[DEFAULT_DB_ALIAS]  # the proxy is too slow to ask for each value
    fields, quote = [_fields(model)[column] for column in table.columns], database.ops.quote_name
    columns, placeholders = ", ".join(map(quote, table.columns)), ", ".join(["%s"] * len(fields))
    rows = (
        [_database_value(field, value, database) for field, value in zip(fields, row, strict=True)]
        for row in table.rows
    )
    with database.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(f"INSERT INTO {quote(table.name)} ({columns}) VALUES ({placeholders})", batch)


def _database_value(field: "Field[Any, Any]", value: Any, database: BaseDatabaseWrapper) -> Any:
    if value is None or isinstance(field, JSONField):
        return value
    return field.get_db_prep_save(field.to_python(value), database)


def _fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    return {field.column: field for field in model._meta.local_fields if field.column and not field.generated}
