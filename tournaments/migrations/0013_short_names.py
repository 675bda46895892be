from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0012_suspensions_and_takedowns"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="first_name",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="player",
            name="surname_hidden",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="recurrence",
            name="short_names",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="short_names",
            field=models.BooleanField(default=False),
        ),
    ]
