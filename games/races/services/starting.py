"""A race that is waiting: who is ready, when it starts, and when it is given up."""

from datetime import datetime, timedelta

from django.db.models import Max

from games.deals.services import take
from games.live.heartbeat import heartbeat
from games.play.services import open_games
from games.races.models import LEASE, Race, Readiness, Seat
from games.races.services.ending import abort, next_due

COUNTDOWN = timedelta(seconds=3)
ROOM_LIFE = timedelta(hours=1)  # From when anyone was last there.
REMATCH_LIFE = timedelta(minutes=2)
QUICK_LIFE = timedelta(seconds=30)


def prepare(race: Race, seats: list[Seat], now: datetime) -> None:
    leavers = [seat for seat in seats if seat.game and seat.game.ended_at]
    racers = [seat for seat in seats if seat.game and seat not in leavers]
    if not racers or (leavers and race.size == 2 and not _is_open_room(race)):
        return abort(race, seats, Race.Abort.LEFT, now)
    seats = [seat for seat in seats if seat not in leavers]
    for seat in leavers:
        seat.delete()

    live = Readiness.objects.filter(seat__race=race, renewed_at__gt=now - LEASE)
    renewed = dict(live.values_list("seat").annotate(Max("renewed_at")))
    for seat in racers:
        seat.ready = seat.id in renewed
    race.due_at = _expiry(race, racers, now)
    if race.due_at <= heartbeat.judged_until(now):
        return abort(race, seats, Race.Abort.EXPIRED, now)
    if race.deal_id is None:
        race.deal = take(race.rules)

    if race.deal_id is None or len(seats) < race.size or not all(seat.ready for seat in seats):
        race.called_at = None
        return None
    # A lease outlives a killed process by some seconds, so each must also be renewed from now on.
    race.called_at = race.called_at or now
    if min(renewed.values()) >= race.called_at:
        _start(race, seats, now)
    return None


def _is_open_room(race: Race) -> bool:
    return race.kind == Race.Kind.ROOM and race.previous_id is None


def _expiry(race: Race, racers: list[Seat], now: datetime) -> datetime:
    if _is_open_room(race) or race.kind not in (Race.Kind.ROOM, Race.Kind.QUICK):
        return max(now if seat.ready else seat.heard_at for seat in racers) + ROOM_LIFE
    return race.due_at or now + (REMATCH_LIFE if race.previous_id else QUICK_LIFE)


def _start(race: Race, seats: list[Seat], now: datetime) -> None:
    assert race.deal is not None
    race.called_at, race.resumes_at, race.starts_at = None, None, now + COUNTDOWN
    games = [seat.game_id for seat in seats if seat.game_id]
    open_games(games, race.deal, race.starts_at, race.starts_at + race.limit)
    for seat in seats:
        seat.heard_at = race.starts_at
    race.due_at = next_due(race, seats, now)
    Readiness.objects.filter(seat__race=race).delete()
