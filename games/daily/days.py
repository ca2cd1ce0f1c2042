"""When a date opens and closes. Each player has their own date, so two or three are open."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from math import ceil

from games.web import rows
from games.web.refusals import NotFound, Refusal

DAY = timedelta(days=1)
EARLIEST_ZONE = timedelta(hours=14)  # Ahead of UTC.
LATEST_ZONE = timedelta(hours=12)  # Behind it.
GRACE = timedelta(hours=2)
ARCHIVE_DAYS = 30  # Before the open ones. Even a new site has deals for them.


def day_of(now: datetime, zone: tzinfo = UTC) -> date:
    return now.astimezone(zone).date()


def start_of(day: date, zone: tzinfo = UTC) -> datetime:
    """In UTC, so that differences hold across a change of the clocks."""
    return datetime.combine(day, time(), zone).astimezone(UTC)


def close_of(day: date) -> datetime:
    """A stored daily has its own `closes_at`, since the first release closed days earlier."""
    return start_of(day) + DAY + LATEST_ZONE + GRACE


def first_open_day(now: datetime) -> date:
    day = day_of(now - LATEST_ZONE - GRACE)
    # A day that the first release closed just before an upgrade does not open again.
    sql = "SELECT 1 FROM daily_daily WHERE date = %s AND by_utc LIMIT 1"
    return day + DAY if rows.fetch(sql, day) else day


def last_open_day(now: datetime) -> date:
    return day_of(now + EARLIEST_ZONE)


def own_day(now: datetime, zone: tzinfo) -> date:
    """The date of a player's deal: their own, unless the first release has just closed that."""
    day = day_of(now, zone)
    return max(day, first_open_day(now)) if day < day_of(now) else day


def days_from(first: date, last: date) -> list[date]:
    return [first + DAY * n for n in range((last - first).days + 1)]


def open_days(now: datetime) -> list[date]:
    """The dates that somebody can start now, UTC's first."""
    days = days_from(first_open_day(now), last_open_day(now))
    return sorted(days, key=lambda day: day != day_of(now))


def archive_days(now: datetime) -> list[date]:
    """The closed dates that must have deals, latest first."""
    first = first_open_day(now)
    return days_from(first - DAY * ARCHIVE_DAYS, first - DAY)[::-1]


def countdown(now: datetime, zone: tzinfo = UTC) -> dict[str, object]:
    """The context of templates/daily/next_deal.html."""
    next_deal = start_of(own_day(now, zone) + DAY, zone)
    return {"next_deal": next_deal, "seconds_left": ceil((next_deal - now).total_seconds())}


def day_named(text: str, now: datetime) -> date:
    """The day that a request names. One that has begun nowhere is refused, stored or not."""
    day = day_of(now) if text.strip().lower() == "today" else _parse(text.strip())
    if day > last_open_day(now):
        raise NotFound(f"{day} has not begun in any time zone.")
    return day


def _parse(text: str) -> date:
    if re.fullmatch(r"[1-9]\d{3}-\d\d-\d\d", text, re.ASCII):
        with suppress(ValueError):
            return date.fromisoformat(text)
    raise Refusal(f"{text[:20]!r} is not a date. Write one as YYYY-MM-DD, or as today.")
