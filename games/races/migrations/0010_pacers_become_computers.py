from itertools import accumulate

from django.db import migrations
from django.db.migrations.state import StateApps

# The level that each pace stood for, and the milliseconds a move of a pacer that had no level.
PACES = {"relaxed": (2, 5000), "steady": (3, 3000), "brisk": (5, 1600)}


def to_computers(apps: StateApps, schema_editor: object) -> None:
    """One with no level played the deal's solution, twice as fast to a foundation."""
    seats = apps.get_model("races", "Seat").objects.filter(level=None).exclude(pace="")
    for seat in seats.select_related("race__deal"):
        seat.level, gap = PACES[seat.pace]
        if deal := seat.race.deal:
            moves = deal.solution.split()
            times = accumulate(gap // 2 if ">f" in move else gap for move in moves)
            seat.script = list(zip(moves, times, strict=True))
        seat.save(update_fields=["level", "script"])
    apps.get_model("races", "Race").objects.filter(kind="pacer").update(kind="computer")


class Migration(migrations.Migration):
    dependencies = [("races", "0009_one_lease")]

    operations = [migrations.RunPython(to_computers, migrations.RunPython.noop)]
