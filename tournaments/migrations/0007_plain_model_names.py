from django.db import migrations, models

import tournaments.models.tournaments


class Migration(migrations.Migration):
    """Three models get plainer names and keep their tables. A new format no longer needs a migration."""

    dependencies = [
        ("tournaments", "0006_recount_and_mark_finals"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("version", "tournaments_version"),
                migrations.RenameModel("Version", "ConflictingSubmission"),
                migrations.AlterModelTable("letter", "tournaments_letter"),
                migrations.RenameModel("Letter", "OutgoingEmail"),
                migrations.AlterModelTable("receipt", "tournaments_receipt"),
                migrations.RenameModel("Receipt", "IdempotencyRecord"),
                migrations.AlterField(
                    model_name="stage",
                    name="format",
                    field=models.CharField(
                        choices=tournaments.models.tournaments.format_choices, default="swiss", max_length=20
                    ),
                ),
            ]
        ),
    ]
