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
from games.play.services import change_game, lock_games
from games.web import rows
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
    if games := rows.select(Game, f"id {rows.ANY} AND follow_up_due", ids):
        after_games(games)
        in_order = f"SELECT id FROM play_game WHERE id {rows.ANY} ORDER BY id {rows.LOCKED}"
        done = f"UPDATE play_game SET follow_up_due = false WHERE id IN ({in_order})"
        rows.fetch(done, [game.id for game in games])


def tell_modes(games: list[Game]) -> None:
    for mode in modes().values():
        if mode.after_games and (ids := [game.id for game in games if game.mode is mode]):
            mode.after_games(ids)


def follow_up_missed(now: datetime) -> None:
    """A job."""
    due = "SELECT id FROM play_game WHERE follow_up_due AND ended_at <= %s LIMIT 200"
    while ids := rows.column(due, now - MISSED_AFTER):
        follow_up(ids)


def end_overdue_games(now: datetime) -> None:
    """A job."""
    now = heartbeat.judged_until(now)  # A move that came just in time may still be waiting.
    overdue = "ended_at IS NULL AND closes_at IS NOT NULL AND closes_at <= %s"
    while ids := rows.column(f"SELECT id FROM play_game WHERE {overdue} LIMIT {BATCH}", now):
        end_games(ids, now)
