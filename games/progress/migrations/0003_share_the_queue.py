from typing import Any

from django.db import migrations, models


def move_queue(apps: Any, schema_editor: object) -> None:
    stale, waiting = apps.get_model("derived", "Stale"), apps.get_model("progress", "Recount")
    keys = waiting.objects.order_by("id").values_list("game", flat=True)
    stale.objects.bulk_create((stale(table="progress", key=key) for key in keys), batch_size=400)


class Migration(migrations.Migration):
    dependencies = [("progress", "0002_count_earlier_games"), ("derived", "0001_initial")]

    operations = [
        migrations.RunPython(move_queue),
        migrations.DeleteModel("Recount"),
        migrations.DeleteModel("Counter"),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("monthtotal", name, kind(default=0))
                for kind, names in [
                    (models.IntegerField, "played won timed"),
                    (models.BigIntegerField, "ms moves par_ms ms_with_par"),
                ]
                for name in names.split()
            ]
        ),
    ]
