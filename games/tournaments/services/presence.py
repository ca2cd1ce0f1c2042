"""Who has a tournament's socket open, on any server."""

from collections.abc import Collection
from datetime import datetime, timedelta

from games.races.services.presence import renew_leases
from games.tournaments.models import Attendance, Tournament
from games.web import rows

LEASE = timedelta(seconds=10)  # Time for a slow phone to load its next page.
KEPT = timedelta(days=1)  # A socket may outlast a long outage, and then renew its lease.


def attend(id: str, tournament_id: str, player_id: str, now: datetime) -> None:
    """`id` names the socket."""
    rows.insert(Attendance(id, tournament_id=tournament_id, player_id=player_id, renewed_at=now))


def renew_attendance(ids: Collection[str], now: datetime) -> None:
    renew_leases("tournaments_attendance", ids, now)


def end_attendance(id: str) -> None:
    rows.fetch("DELETE FROM tournaments_attendance WHERE id = %s", id)


def present_at(tournament: Tournament, now: datetime) -> set[str]:
    """The ids of the players, whether or not they have joined."""
    sql = "SELECT player_id FROM tournaments_attendance WHERE tournament_id = %s"
    return set(rows.column(f"{sql} AND renewed_at > %s", tournament.id, now - LEASE))


def forget_old_attendance(now: datetime) -> None:
    """A job."""
    Attendance.objects.filter(renewed_at__lt=now - KEPT).delete()
