from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def outdate_every_page(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Nothing says whom the stored revisions concerned, so they count as everybody's."""
    tournaments = apps.get_model("tournaments", "Tournament").objects.using(schema_editor.connection.alias)
    tournaments.update(staff_revision=models.F("revision"), everybody_revision=models.F("revision"))


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_online_play"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="revision",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="everybody_revision",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="tournament",
            name="importing_since",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="staff_revision",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.RunPython(outdate_every_page, migrations.RunPython.noop),
    ]
