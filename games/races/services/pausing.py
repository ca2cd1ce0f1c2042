"""While no server can commit a move, every race's clock and deadlines stand still."""

from datetime import datetime, timedelta

from django.db import transaction

from games.play.services import change_game, lock_games
from games.races.events import races
from games.races.roster import Roster
from games.races.services.lifecycle import COUNTDOWN
from games.web import rows

# For the racers to come back and send the moves that they kept.
RETURN_TIME = timedelta(seconds=10)


@transaction.atomic
def pause_races(since: datetime, now: datetime) -> None:
    """Moves their times later by the length of the pause. Doing it twice adds nothing."""
    unfinished = "SELECT id FROM races_race WHERE finished_at IS NULL AND due_at IS NOT NULL"
    in_order = f"SELECT id FROM races_race WHERE id IN ({unfinished}) AND finished_at IS NULL"
    ids = rows.column(f"{in_order} ORDER BY id {rows.LOCKED}")
    # All at once, since locks taken race by race would be out of order with other processes'.
    lock_games(rows.column(f"SELECT game_id FROM races_seat WHERE race_id {rows.ANY}", ids))
    rows.fetch(f"SELECT id FROM races_seat WHERE race_id {rows.ANY} ORDER BY id {rows.LOCKED}", ids)
    for id in ids:
        roster = Roster.load(id, now)
        _pause(roster, since, now + RETURN_TIME)
        roster.save(announce=True)
        races.publish_on_commit(id, roster.event())


def _pause(roster: Roster, since: datetime, resumes_at: datetime) -> None:
    race = roster.race
    if race.starts_at:  # A request may have started it since the database came back.
        since = max(since, race.starts_at - COUNTDOWN)
    if (length := resumes_at - race.clock_time(since)) <= timedelta(0):
        return
    if (at_ms := race.clock_ms(since)) > 0 and at_ms not in race.pauses_ms:
        race.pauses_ms = [*race.pauses_ms, at_ms]

    def later(at: datetime | None) -> datetime | None:
        return at + length if at else None

    race.resumes_at, race.starts_at = resumes_at, later(race.starts_at)
    race.due_at, race.expires_at = later(race.due_at), later(race.expires_at)
    for game in roster.games:
        if game.opens_at and not game.ended_at:
            times = {"opens_at": later(game.opens_at), "closes_at": later(game.closes_at)}
            change_game(game, resumes_at=resumes_at, **times)
    for seat in roster.racers:
        seat.heard_at = min(seat.heard_at + length, resumes_at)
