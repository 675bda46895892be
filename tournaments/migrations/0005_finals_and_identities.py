import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0004_audiences_and_imports"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="verified",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="player",
            name="maybe_same_as",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="tournaments.player"
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="other_names",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="referee",
            name="needs_review",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="referee",
            name="revoked",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="is_final",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="rules_changed",
            field=models.BooleanField(default=False),
        ),
    ]
