from typing import Any

from django.db import migrations


def add_schedules(apps: Any, schema_editor: Any) -> None:
    schedules = apps.get_model("tournaments", "Schedule").objects
    schedules.create(name="Hourly tournament", rounds=3, minutes=3)
    schedules.create(name="Weekly tournament", weekday=6, hour=18, minute=15, rounds=6, minutes=5)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [migrations.RunPython(add_schedules, migrations.RunPython.noop)]
