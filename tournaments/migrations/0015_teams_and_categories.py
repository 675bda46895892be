import django.core.validators
from django.db import migrations, models

import tournaments.models.validators


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0014_open_play"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="category",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="entry",
            name="past_club",
            field=models.CharField(blank=True, max_length=80, null=True),
        ),
        migrations.AddField(
            model_name="recurrence",
            name="categories",
            field=models.JSONField(
                blank=True, default=list, validators=[tournaments.models.validators.valid_categories]
            ),
        ),
        migrations.AddField(
            model_name="recurrence",
            name="categories_apart",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="recurrence",
            name="team_best",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(5000),
                ],
            ),
        ),
        migrations.AddField(
            model_name="recurrence",
            name="team_word",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="recurrence",
            name="teams",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="categories",
            field=models.JSONField(
                blank=True, default=list, validators=[tournaments.models.validators.valid_categories]
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="categories_apart",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="team_best",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(5000),
                ],
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="team_word",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="tournament",
            name="teams",
            field=models.BooleanField(default=False),
        ),
    ]
