"""When a day's deal opens and closes. Days are UTC's, whatever the player's clock says."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from math import ceil

from games.web.refusals import NotFound, Refusal

DAY = timedelta(days=1)
GRACE = timedelta(hours=2)


def day_of(now: datetime) -> date:
    return now.astimezone(UTC).date()


def start_of(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def close_of(day: date) -> datetime:
    return start_of(day) + DAY + GRACE


def first_open_day(now: datetime) -> date:
    """Today, or yesterday until it closes."""
    return day_of(now - GRACE)


def countdown(now: datetime) -> dict[str, object]:
    """The context of templates/daily/next_deal.html."""
    next_deal = start_of(day_of(now) + DAY)
    return {"next_deal": next_deal, "seconds_left": ceil((next_deal - now).total_seconds())}


def day_named(text: str, now: datetime) -> date:
    """The day that a request names. One that has not begun is refused, stored or not."""
    day = day_of(now) if text.strip().lower() == "today" else _parse(text.strip())
    if day > day_of(now):
        raise NotFound(f"{day} has not begun. Days begin at 00:00 UTC.")
    return day


def _parse(text: str) -> date:
    if re.fullmatch(r"[1-9]\d{3}-\d\d-\d\d", text, re.ASCII):
        with suppress(ValueError):
            return date.fromisoformat(text)
    raise Refusal(f"{text[:20]!r} is not a date. Write one as YYYY-MM-DD, or as today.")
