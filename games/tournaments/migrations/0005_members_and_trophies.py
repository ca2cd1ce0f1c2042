from django.db import migrations
from django.db.migrations.state import StateApps


def mark_leagues(apps: StateApps, schema_editor: object) -> None:
    apps.get_model("tournaments", "Tournament").objects.exclude(league=None).update(
        members_only=True
    )


def match_trophies_to_ranks(apps: StateApps, schema_editor: object) -> None:
    """They were given as if computer rivals had not raced, so a gold cup could be for third."""
    entries = apps.get_model("tournaments", "Entry").objects.filter(is_removed=False)
    with_computers = entries.filter(player=None).values("tournament")
    for entry in entries.filter(tournament__in=with_computers, trophy__isnull=False):
        field = entries.filter(tournament=entry.tournament_id).values_list("points", "wins")
        rank = 1 + sum(other > (entry.points, entry.wins) for other in field)
        entries.filter(id=entry.id).update(trophy=rank if rank <= 3 else None)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_members_only")]

    operations = [
        migrations.RunPython(mark_leagues, migrations.RunPython.noop),
        migrations.RunPython(match_trophies_to_ranks, migrations.RunPython.noop),
    ]
