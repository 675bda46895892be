"""Inspects and migrates the schema. The applied migrations may describe other tables than today's models do."""

from collections.abc import Iterable
from typing import Any

from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from tournaments.exchange.backup.errors import BackupError

Models = dict[str, type[Model]]


def applied() -> list[str]:
    return sorted(f"{app}.{name}" for app, name in MigrationRecorder(connection).applied_migrations())


def pending() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def known(migrations: Iterable[str]) -> bool:
    return set(_nodes(migrations)) <= set(MigrationLoader(None).graph.nodes)


def stored_models() -> Models:
    """Return the models as the applied migrations left them, by table name, including many-to-many tables."""
    if not known(migrations := applied()):
        raise BackupError("A newer release has used this database. Upgrade Crazy Bullets first. Nothing was changed.")
    apps = MigrationLoader(None).project_state(_nodes(migrations)).apps
    models = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def drop(models: Models) -> None:
    with connection.schema_editor() as editor:
        for table in models:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    if (recorder := MigrationRecorder(connection)).has_table():
        recorder.flush()


def migrate_to(migrations: Iterable[str]) -> None:
    MigrationExecutor(connection, _run_deferred_checks).migrate(_leaf_nodes(_nodes(migrations)))


def migrate_forward() -> None:
    executor = MigrationExecutor(connection, _run_deferred_checks)
    executor.migrate(executor.loader.graph.leaf_nodes())
    emit_post_migrate_signal(0, False, connection.alias)  # content types and permissions of newer models


def _run_deferred_checks(step: str, *details: Any) -> None:
    """Run the deferred constraint checks before each migration.

    These migrations share a transaction, and PostgreSQL alters no table that has checks pending.
    """
    if step == "apply_start" and connection.vendor == "postgresql":
        connection.check_constraints()


def _nodes(migrations: Iterable[str]) -> list[tuple[str, str]]:
    return [(app, name) for app, _, name in (migration.partition(".") for migration in migrations)]


def _leaf_nodes(nodes: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Return the migrations that no other one in `nodes` depends on.

    Django would take a target that an earlier target has already applied as an order to migrate back to it.
    """
    graph = MigrationLoader(None).graph
    parents = {parent.key for node in nodes for parent in graph.node_map[node].parents}
    return [node for node in nodes if node not in parents]
