"""When a date opens and closes. Each player has their own date, so two or three are open."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from math import ceil

from django.utils import timezone
from django.utils.translation import gettext

from games.web.refusals import NotFound, Refusal

DAY = timedelta(days=1)
EARLIEST_ZONE = timedelta(hours=14)  # Ahead of UTC.
LATEST_ZONE = timedelta(hours=12)  # Behind it.
GRACE = timedelta(hours=2)
ARCHIVE_DAYS = 30  # Before the open ones. Even a new site offers them.


def day_of(now: datetime, zone: tzinfo = UTC) -> date:
    return now.astimezone(zone).date()


def start_of(day: date, zone: tzinfo = UTC) -> datetime:
    """In UTC, so that differences hold across a change of the clocks."""
    return datetime.combine(day, time(), zone).astimezone(UTC)


def close_of(day: date) -> datetime:
    return start_of(day) + DAY + LATEST_ZONE + GRACE


def first_open_day(now: datetime) -> date:
    return day_of(now - LATEST_ZONE - GRACE)


def last_open_day(now: datetime) -> date:
    return day_of(now + EARLIEST_ZONE)


def days_from(first: date, last: date) -> list[date]:
    return [first + DAY * n for n in range((last - first).days + 1)]


def open_days(now: datetime) -> list[date]:
    """The dates that somebody can start now, UTC's first."""
    days = days_from(first_open_day(now), last_open_day(now))
    return sorted(days, key=lambda day: day != day_of(now))


def first_archive_day(now: datetime) -> date:
    """From then on, a day that has no deal is given one when it is asked for."""
    return first_open_day(now) - DAY * ARCHIVE_DAYS


def countdown(now: datetime) -> dict[str, object]:
    """To the visitor's own midnight: the context of templates/daily/next_deal.html."""
    next_deal = start_of(timezone.localdate(now) + DAY, timezone.get_current_timezone())
    return {"next_deal": next_deal, "seconds_left": ceil((next_deal - now).total_seconds())}


def day_named(text: str, now: datetime) -> date:
    """The day that a request names. One that has begun nowhere is refused, stored or not."""
    day = day_of(now) if text.strip().lower() == "today" else _parse(text.strip())
    if day > last_open_day(now):
        raise NotFound(gettext("%(date)s has not begun in any time zone.") % {"date": day})
    return day


def _parse(text: str) -> date:
    if re.fullmatch(r"[1-9]\d{3}-\d\d-\d\d", text, re.ASCII):
        with suppress(ValueError):
            return date.fromisoformat(text)
    message = gettext("%(text)s is not a date. Write one as YYYY-MM-DD, or as today.")
    raise Refusal(message % {"text": repr(text[:20])})
