"""While no server can commit a move, breaks stand still as races do, and no tournament starts."""

from datetime import datetime, timedelta

from django.db import transaction

from games.races.services.pausing import RETURN_TIME
from games.tournaments.models import Tournament
from games.web import rows


@transaction.atomic
def pause_tournaments(since: datetime, now: datetime) -> None:
    """Moves their times later by the length of the pause. Doing it twice adds nothing."""
    resumes_at = now + RETURN_TIME
    for tournament in rows.select(Tournament, f"finished_at IS NULL ORDER BY id {rows.LOCKED}"):
        if (length := resumes_at - tournament.clock_time(since)) <= timedelta(0):
            continue
        if tournament.next_round_at:
            # A break that began since the database came back is owed no more than its own length.
            latest = resumes_at + timedelta(seconds=tournament.break_seconds)
            tournament.next_round_at = min(tournament.next_round_at + length, latest)
        if tournament.paused_until:
            tournament.paused_until += length
        tournament.resumes_at = resumes_at
        tournament.version += 1  # Its sockets read it back.
        rows.update(tournament, ["next_round_at", "paused_until", "resumes_at", "version"])
