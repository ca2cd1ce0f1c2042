from typing import Any

from django.db import migrations, models


def confirm_stored_addresses(apps: Any, schema_editor: Any) -> None:
    apps.get_model("players", "Player").objects.exclude(email="").update(email_confirmed=True)


class Migration(migrations.Migration):
    dependencies = [("players", "0002_chosen_name_and_bots")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="email_confirmed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.RunPython(confirm_stored_addresses, migrations.RunPython.noop),
    ]
