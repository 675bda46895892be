import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def resume_from_now(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """No earlier event was stored."""
    apps.get_model("tournaments", "Tournament")._base_manager.update(resumable_revision=models.F("revision"))


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0015_teams_and_categories"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="resumable_revision",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="PublicEvent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.PositiveIntegerField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("type", models.CharField(max_length=30)),
                ("data", models.JSONField()),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="public_events",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["tournament", "revision"], name="public_event_revision")],
            },
        ),
        migrations.RunPython(resume_from_now, migrations.RunPython.noop),
    ]
