from django.db import migrations

from gameplay import guards


class Migration(migrations.Migration):
    dependencies = [("gameplay", "0001_initial")]
    operations = [
        migrations.RunPython(
            lambda apps, editor: guards.install(editor.connection),
            lambda apps, editor: guards.remove(editor.connection),
        )
    ]
