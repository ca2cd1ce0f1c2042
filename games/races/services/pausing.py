"""While no server can commit a move, every race's clock and deadlines stand still."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Least

from games.play.models import Game
from games.play.services import change_games
from games.races.models import Race, Seat
from games.races.news import races
from games.races.services.starting import COUNTDOWN
from games.races.services.ticking import update_in_order

# For the racers to come back and send the moves that they kept.
RETURN_TIME = timedelta(seconds=10)


@transaction.atomic
def pause_races(since: datetime, now: datetime) -> None:
    """Moves their times later by the length of the pause. Doing it twice adds nothing."""
    resumes_at = now + RETURN_TIME
    unfinished = Race.objects.filter(finished_at=None).exclude(resumes_at__gte=resumes_at)
    by_length: dict[timedelta, list[Race]] = defaultdict(list)
    for race in unfinished.select_for_update(no_key=True).order_by("id"):
        # A request may have started it since the database came back.
        stopped_at = max(since, race.starts_at - COUNTDOWN) if race.starts_at else since
        by_length[resumes_at - race.clock_time(stopped_at)].append(race)
        if (at_ms := race.clock_ms(stopped_at)) > 0 and at_ms not in race.pauses_ms:
            race.pauses_ms.append(at_ms)
    for length, paused in by_length.items():
        _postpone(paused, length, resumes_at)


def _postpone(paused: list[Race], length: timedelta, resumes_at: datetime) -> None:
    ids = [race.id for race in paused]
    Race.objects.bulk_update(paused, ["pauses_ms"], batch_size=200)
    Race.objects.filter(id__in=ids).update(
        starts_at=F("starts_at") + length,
        due_at=F("due_at") + length,
        resumes_at=resumes_at,
        version=F("version") + 1,
    )
    games = Game.objects.filter(seat__race__in=ids, opens_at__isnull=False)
    change_games(
        games.values_list("id", flat=True),
        opens_at=F("opens_at") + length,
        closes_at=F("closes_at") + length,
        resumes_at=resumes_at,
    )
    seats = Seat.objects.filter(race__in=ids, done=False)
    update_in_order(seats, heard_at=Least(F("heard_at") + length, resumes_at))
    races.changed(*ids)
