"""A player's time zone. Any is believed, and the server stores none."""

from datetime import UTC, date, datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest

from games.daily.days import own_day
from games.web.refusals import Refusal

COOKIE = "timezone"  # Set by static/daily/zone.js.


@cache
def _names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def zone_named(text: str) -> tzinfo:
    """UTC if the text is blank."""
    if not (wanted := text.strip().lower()):
        return UTC
    if wanted not in _names():
        raise Refusal(f"{text[:40]!r} is not a time zone. Give an IANA name, such as Asia/Tokyo.")
    return ZoneInfo(_names()[wanted])


def zone_of(request: HttpRequest) -> tzinfo:
    """The device's, on a page that includes daily/zone.html. UTC if it is unknown."""
    try:
        return zone_named(request.COOKIES.get(COOKIE, ""))
    except Refusal:
        return UTC


def today_for(request: HttpRequest, now: datetime) -> date:
    return own_day(now, zone_of(request))
