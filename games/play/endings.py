"""Ending games, and what follows from an ending.

An ending is stored with `follow_up_due`, and nothing more. The process that stored it then runs
`follow_up`, away from the journal. If that process dies, the scheduler finds the flag.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction

from games.live.heartbeat import heartbeat
from games.play.models import Game
from games.play.modes import modes
from games.play.services import change_game, in_lock_order, lock_games
from games.web.hooks import Hook
from games.web.outages import after_commit

BATCH = 20  # Games in one transaction, so that a day's close does not hold up others' moves.
MISSED_AFTER = timedelta(seconds=2)

# Runs outside any transaction, at least once for each game, so each step is safe to repeat.
after_games = Hook[[list[Game]]]()


def end_game(game: Game, now: datetime) -> None:
    """Ends a locked game as it stands. One that has ended already is left alone."""
    if game.ended_at is None:
        change_game(game, ended_at=game.stops_at(now), follow_up_due=True)


@transaction.atomic
def end_games(ids: Iterable[str], now: datetime) -> None:
    games = lock_games(ids)
    for game in games:
        end_game(game, now)
    after_commit(lambda: follow_up([game.id for game in games]))


def follow_up(ids: list[str]) -> None:
    if games := list(Game.objects.filter(id__in=ids, follow_up_due=True).select_related("player")):
        after_games(games)
        with transaction.atomic():
            done = in_lock_order(Game.objects.filter(id__in=[game.id for game in games]))
            Game.objects.filter(id__in=done).update(follow_up_due=False)


def tell_modes(games: list[Game]) -> None:
    for mode in modes().values():
        if mode.after_games and (ids := [game.id for game in games if game.mode is mode]):
            mode.after_games(ids)


def follow_up_missed(now: datetime) -> None:
    """A job."""
    missed = Game.objects.filter(follow_up_due=True, ended_at__lte=now - MISSED_AFTER)
    while ids := list(missed.values_list("id", flat=True)[:200]):
        follow_up(ids)


def end_overdue_games(now: datetime) -> None:
    """A job."""
    now = heartbeat.judged_until(now)  # A move that came just in time may still be waiting.
    overdue = Game.objects.filter(ended_at=None, closes_at__lte=now)
    while ids := list(overdue.values_list("id", flat=True)[:BATCH]):
        end_games(ids, now)
