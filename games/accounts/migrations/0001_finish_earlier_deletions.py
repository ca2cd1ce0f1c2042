"""Erases what deleting an account used to leave: names in the admin's log, and unraced replays."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import CharField, Q
from django.db.models.functions import Cast

FORMER_PLAYER = "Former player"


def finish_deletions(apps: Apps, schema_editor: object) -> None:
    model = apps.get_model
    deleted = model("players.Player").objects.filter(
        name__startswith=FORMER_PLAYER, password__startswith="!", is_active=False, is_hidden=True
    )
    log = model("admin.LogEntry").objects
    entries = log.filter(content_type__model="player", object_id__in=deleted.values("id"))
    entries.update(object_repr=FORMER_PLAYER)
    for app, name in ("daily", "attempt"), ("pages", "feedback"):
        remaining = model(app, name).objects.values(text=Cast("pk", CharField()))
        entries = log.filter(content_type__model=name).exclude(object_id__in=remaining)
        entries.update(object_repr="Deleted")

    ghosts = model("races.Seat").objects.filter(recording__player__in=deleted)
    ghosts.filter(~Q(race__aborted="")).delete()
    model("play.Game").objects.filter(player__in=deleted, seat=None, ghosts=None).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("daily", "0001_initial"),
        ("pages", "0001_initial"),
        ("races", "0001_initial"),
    ]

    operations = [migrations.RunPython(finish_deletions, migrations.RunPython.noop)]
