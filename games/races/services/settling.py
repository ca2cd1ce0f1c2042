"""Bringing a race up to date. Locks are taken in one order: race, games, seats, ratings."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games.play.models import Game
from games.play.services import lock
from games.races.models import Race, Seat
from games.races.news import races
from games.races.roster import NO_SUCH_RACE
from games.races.services.ending import judge
from games.races.services.starting import prepare
from games.web.refusals import NotFound


@contextmanager
def changing(race_id: str, now: datetime) -> Iterator[Race]:
    """Locks a race for a change, then works out what follows, saves it and tells its sockets."""
    with transaction.atomic():
        if not (race := Race.objects.select_for_update(no_key=True).filter(id=race_id).first()):
            raise NotFound(NO_SUCH_RACE)
        yield race
        if race.finished_at is None:
            _advance(race, now)
        race.version += 1
        race.save()
        races.changed(race.id)


def _advance(race: Race, now: datetime) -> None:
    games = {game.id: game for game in lock(Game.objects.filter(seat__race=race))}
    seats = list(race.seats.select_for_update(no_key=True).order_by("id"))
    for seat in seats:
        seat.hold(games.get(seat.game_id or ""))
    before = [_noted(seat) for seat in seats]
    (prepare if race.is_waiting else judge)(race, seats, now)
    for seat, noted in zip(seats, before, strict=True):
        if seat.pk and _noted(seat) != noted:
            seat.save()
    if race.aborted and (previous := race.previous_id):  # Its offer of a rematch is gone.
        transaction.on_commit(lambda: settle(previous, now), robust=True)


def _noted(seat: Seat) -> list[object]:
    return [getattr(seat, field.attname) for field in Seat._meta.concrete_fields]


def settle(race_id: str, now: datetime) -> None:
    """Safe to call at any time, from any number of processes at once."""
    with changing(race_id, now):
        pass


def settle_after_game(game: Game, **_: object) -> None:
    """After the commit, as the race must be locked before its games. A tick mends a miss."""

    def settle_its_race() -> None:
        if seat := Seat.objects.filter(game=game, done=False).first():
            settle(seat.race_id, timezone.now())

    if game.kind == "races":
        transaction.on_commit(settle_its_race, robust=True)
