from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def outdate_standings(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Free rounds and players with no result are ranked differently now. The next tick computes the standings anew."""
    tournaments = apps.get_model("tournaments", "Tournament").objects.using(schema_editor.connection.alias)
    following = models.F("revision") + 1
    tournaments.exclude(scores_revision=0).update(revision=following, scores_revision=following, rules_changed=True)


def mark_finals(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A final was created with its weight of 0, its players and its seeds. Any other night got that weight later."""
    tournaments = apps.get_model("tournaments", "Tournament").objects.using(schema_editor.connection.alias)
    for tournament in tournaments.filter(season__isnull=False, night=None, weight=0):
        lines = list(tournament.audit.order_by("id").values_list("action", "details"))
        reweighted = any("weight" in details.get("settings", {}) for _action, details in lines)
        if [action for action, _details in lines[:3]] == ["created", "entered", "seeded"] and not reweighted:
            tournaments.filter(pk=tournament.pk).update(is_final=True)


def mark_unverified_entries(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Nothing says how somebody who signed up was recognised, so only the sign-up that made a record is trusted."""
    database = schema_editor.connection.alias
    lines = apps.get_model("tournaments", "AuditEntry").objects.using(database)
    entries = apps.get_model("tournaments", "Entry").objects.using(database)
    for entry_id, at in lines.filter(action="signed_up").values_list("player", "at"):
        entries.filter(pk=entry_id, player__created_at__lt=at - timedelta(seconds=1)).update(verified=False)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_finals_and_identities"),
    ]

    operations = [
        migrations.RunPython(outdate_standings, migrations.RunPython.noop),
        migrations.RunPython(mark_finals, migrations.RunPython.noop),
        migrations.RunPython(mark_unverified_entries, migrations.RunPython.noop),
    ]
