from typing import Any

from django.db import migrations, models

from games.web.ids import new_id


def give_links(apps: Any, editor: Any) -> None:
    games = apps.get_model("daily", "Attempt").objects.values_list("game", flat=True)
    with editor.connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE daily_attempt SET link = %s WHERE game_id = %s",
            [(new_id(), game) for game in games],
        )


class Migration(migrations.Migration):
    dependencies = [("daily", "0003_store_the_close")]

    operations = [
        migrations.AddField("attempt", "link", models.CharField(max_length=16, null=True)),
        migrations.RunPython(give_links, migrations.RunPython.noop),
        migrations.AlterField(
            "attempt", "link", models.CharField(default=new_id, max_length=16, unique=True)
        ),
        migrations.AddField(
            "attempt",
            "chases",
            models.ForeignKey(
                "daily.attempt", models.SET_NULL, blank=True, null=True, related_name="+"
            ),
        ),
    ]
