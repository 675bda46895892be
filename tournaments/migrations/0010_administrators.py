import django.core.serializers.json
import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def appoint_the_earliest_organiser(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The earliest organiser who can sign in becomes the administrator. An unusable password starts with "!"."""
    users = apps.get_model("tournaments", "User").objects.using(schema_editor.connection.alias)
    able = users.filter(is_organiser=True, is_active=True).exclude(password__startswith="!")
    if earliest := able.order_by("date_joined").first():
        users.filter(pk=earliest.pk).update(is_administrator=True)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0009_league_codes_and_all_nights"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="is_administrator",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="AdministrationEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("action", models.CharField(max_length=30)),
                ("details", models.JSONField(default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.RunPython(appoint_the_earliest_organiser, migrations.RunPython.noop),
    ]
