"""A game that its player leaves for a match from the queue does not count against them."""

from datetime import datetime
from functools import partial

from django.db.models import Exists, OuterRef

from games.play.models import Game
from games.races.models import Excused, Race
from games.races.services.lifecycle import abort, lock_race
from games.web.outages import after_commit


def excuse_last_games(player_ids: list[str], now: datetime) -> None:
    """Call it before they are seated. An earlier game was left for another, and counts already."""
    later = Game.objects.filter(player=OuterRef("player"), created_at__gt=OuterRef("created_at"))
    last = Game.objects.filter(~Exists(later), player__in=player_ids, ended_at=None)
    for id, mode, race_id, kind in last.values_list("id", "kind", "seat__race", "seat__race__kind"):
        if mode == "practice":
            Excused.objects.get_or_create(game_id=id)
        elif kind in Race.ALONE:
            after_commit(partial(_call_off, race_id, now))


def _call_off(race_id: str, now: datetime) -> None:
    with lock_race(race_id, now) as roster:
        if not roster.race.finished_at:
            abort(roster, Race.Abort.MATCHED)
