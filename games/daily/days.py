"""When a day's deal opens and closes. Days are UTC's, whatever the player's clock says."""

from datetime import UTC, date, datetime, time, timedelta

GRACE = timedelta(hours=2)


def day_of(now: datetime) -> date:
    return now.astimezone(UTC).date()


def start_of(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def close_of(day: date) -> datetime:
    return start_of(day) + timedelta(days=1) + GRACE
