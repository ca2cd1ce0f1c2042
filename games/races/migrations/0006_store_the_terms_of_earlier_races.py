from django.db import migrations
from django.db.migrations.state import StateApps
from django.db.models import F


def store_terms(apps: StateApps, schema_editor: object) -> None:
    races = apps.get_model("races", "Race").objects
    races.filter(kind="quick").update(
        first_move_ms=45_000, wait_seconds=30, listed=True, ratable=True
    )
    races.filter(previous__isnull=False).update(wait_seconds=120)
    races.filter(starts_at=None, finished_at=None).update(expires_at=F("due_at"))


class Migration(migrations.Migration):
    dependencies = [("races", "0005_terms")]

    operations = [migrations.RunPython(store_terms, migrations.RunPython.noop)]
