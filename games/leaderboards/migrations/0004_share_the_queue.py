from typing import Any

from django.db import migrations


def move_queue(apps: Any, schema_editor: object) -> None:
    stale, waiting = apps.get_model("derived", "Stale"), apps.get_model("leaderboards", "Change")
    keys = waiting.objects.order_by("id").values_list("player", flat=True)
    stale.objects.bulk_create((stale(table="boards", key=key) for key in keys), batch_size=400)


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0003_update_running_streaks"), ("derived", "0001_initial")]

    operations = [migrations.RunPython(move_queue), migrations.DeleteModel("Change")]
