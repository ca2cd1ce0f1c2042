"""A running streak now stays on the board for as long as its next day can be won."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone


def queue_updates(apps: Any, schema_editor: object) -> None:
    change = apps.get_model("leaderboards", "Change")
    yesterday = (timezone.now() - timedelta(days=1)).date()
    boards = [f"streaks-{yesterday + timedelta(days=n)}" for n in range(3)]
    running = apps.get_model("leaderboards", "Standing").objects.filter(board__in=boards)
    players = {*running.values_list("player", flat=True)}
    change.objects.bulk_create(change(player_id=id) for id in players)


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0002_plain_names")]

    operations = [migrations.RunPython(queue_updates, migrations.RunPython.noop)]
