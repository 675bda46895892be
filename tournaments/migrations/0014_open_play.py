import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0013_short_names"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="slot",
            name="one_seat_a_round",
        ),
        migrations.AddField(
            model_name="entry",
            name="on_break",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="queued_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="slot",
            name="turn",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="stage",
            name="best_games",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(50)],
            ),
        ),
        migrations.AddField(
            model_name="stage",
            name="minutes",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(600)],
            ),
        ),
        migrations.AddField(
            model_name="stage",
            name="patience_seconds",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1800),
                ],
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="seating_at",
            field=models.DateTimeField(db_index=True, null=True),
        ),
        migrations.AddConstraint(
            model_name="slot",
            constraint=models.UniqueConstraint(fields=("round", "entry", "turn"), name="one_seat_a_turn"),
        ),
    ]
