"""A visitor's time zone, in which every page gives its dates. Any is believed, and none stored."""

from collections.abc import Callable
from datetime import UTC, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.web.refusals import Refusal

COOKIE = "timezone"  # Set by static/web/time.js.

View = Callable[[HttpRequest], HttpResponse]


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


def in_visitors_zone(view: View) -> View:
    """Middleware. It makes the device's zone Django's current one, or UTC if that is unknown."""

    def zoned(request: HttpRequest) -> HttpResponse:
        try:
            zone = zone_named(request.COOKIES.get(COOKIE, ""))
        except Refusal:
            zone = UTC
        with timezone.override(zone):
            return view(request)

    return zoned
