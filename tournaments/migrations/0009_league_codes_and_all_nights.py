import secrets

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def give_each_league_its_own_key(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Adding the field gave every league the same one."""
    leagues = apps.get_model("tournaments", "League").objects.using(schema_editor.connection.alias)
    for league_id in list(leagues.values_list("pk", flat=True)):
        leagues.filter(pk=league_id).update(code_key=secrets.token_hex(16))


def make_later_nights_due(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A season now has all its nights from the start. The next tick creates those that are missing."""
    templates = apps.get_model("tournaments", "Recurrence").objects.using(schema_editor.connection.alias)
    templates.exclude(due_at=None).update(due_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0008_details_and_alerts"),
    ]

    operations = [
        migrations.RunPython(give_each_league_its_own_key, migrations.RunPython.noop),
        migrations.RunPython(make_later_nights_due, migrations.RunPython.noop),
    ]
