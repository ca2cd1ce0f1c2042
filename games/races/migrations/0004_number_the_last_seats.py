from django.db import migrations
from django.db.migrations.state import StateApps
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce


def number_the_last_seats(apps: StateApps, schema_editor: object) -> None:
    seats = apps.get_model("races", "Seat").objects.filter(race=OuterRef("id"))
    last = Subquery(seats.order_by("-number").values("number")[:1])
    apps.get_model("races", "Race").objects.update(last_seat=Coalesce(last, "last_seat"))


class Migration(migrations.Migration):
    dependencies = [("races", "0003_pauses_and_causes")]

    operations = [migrations.RunPython(number_the_last_seats, migrations.RunPython.noop)]
