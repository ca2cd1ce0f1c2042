"""A game counts in the month of its daily, or else of its start. It was that of its end."""

from datetime import UTC
from typing import Any

from django.db import migrations


def queue_moved_games(apps: Any, schema_editor: object) -> None:
    stale, summaries = apps.get_model("derived", "Stale"), apps.get_model("progress", "Summary")
    found = summaries.objects.values_list("game", "month", "day", "created_at")
    moved = [
        stale(table="progress", key=game)
        for game, month, day, start in found.iterator()
        if month != (day or start.astimezone(UTC).date()).replace(day=1)
    ]
    stale.objects.bulk_create(moved, batch_size=400)


class Migration(migrations.Migration):
    dependencies = [("progress", "0003_share_the_queue")]

    operations = [migrations.RunPython(queue_moved_games, migrations.RunPython.noop)]
