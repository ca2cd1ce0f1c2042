from django.db import migrations
from django.db.migrations.state import StateApps


def offer_again(apps: StateApps, schema_editor: object) -> None:
    accepted = apps.get_model("friends", "DirectChallenge").objects.filter(state="accepted")
    accepted.filter(game__isnull=False, race__aborted__gt="").update(state="recorded", race=None)


class Migration(migrations.Migration):
    dependencies = [("friends", "0002_one_lease")]

    operations = [migrations.RunPython(offer_again, migrations.RunPython.noop)]
