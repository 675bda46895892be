"""Test data that is slow to make through the API, and quick to copy."""

from copy import deepcopy
from dataclasses import replace
from functools import cache, wraps

from django.apps import apps
from django.core.cache import caches
from django.db import transaction

from tests.support.chance import seeded
from tournaments.exchange.backup import rows
from tournaments.runtime import caching

APPS = ("gameplay", "tournaments", "sessions")


def built_once(build):
    """Decorate a function that fills an empty database, so that it runs once for each set of arguments.

    Every call inserts the rows that it made, and returns a copy of its result.
    """

    @cache
    def snapshot(*arguments):
        with seeded(f"{build.__name__}{arguments}"), transaction.atomic():
            result = build(*arguments)
            tables = [replace(table, rows=list(table.rows)) for table in map(rows.dump, _models().values())]
            transaction.set_rollback(True)
        return result, tables

    @wraps(build)
    def load(*arguments):
        result, tables = snapshot(*arguments)
        with transaction.atomic():
            rows.load(_models(), tables)
        caching.clear_all()  # An earlier test had the same ids and revisions.
        caches["default"].clear()
        return deepcopy(result)

    return load


def _models():
    models = (model for app in APPS for model in apps.get_app_config(app).get_models(include_auto_created=True))
    return {model._meta.db_table: model for model in models if not model._meta.proxy}
