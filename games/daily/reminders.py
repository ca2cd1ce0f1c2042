"""A calendar feed that reminds a player of the daily. It names nobody."""

import re
from datetime import date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from urllib.parse import urlsplit

from django.utils.translation import gettext
from icalendar import Alarm, Calendar, Event, Timezone

from games.cards.engine.rules import Rules
from games.web.refusals import Refusal

USUAL_TIME = time(8)
LENGTH = timedelta(minutes=10)
YEARS = 10  # For which a downloaded file knows when the clocks change.


def time_named(text: str) -> time:
    """Takes 8, 08:30, 8.30 or 8:30 pm. A blank is the usual time."""
    if not (text := text.strip().lower()):
        return USUAL_TIME
    if parts := re.fullmatch(r"(\d\d?)(?:[:.]([0-5]\d))? *(am|pm)?", text, re.ASCII):
        hour, minute, half = int(parts[1]), int(parts[2] or 0), parts[3]
        if hour in (range(1, 13) if half else range(24)):
            return time(hour % 12 + 12 * (half == "pm") if half else hour, minute)
    message = gettext("%(text)s is not a time of day. Write one as 08:30.")
    raise Refusal(message % {"text": repr(text[:20])})


@lru_cache(maxsize=100)  # Finding a zone's changes of the clocks is slow.
def _definition(zone: tzinfo, year: int) -> Timezone:
    first, last = date(year - 1, 1, 1), date(year + YEARS, 1, 1)
    return Timezone.from_tzinfo(zone, first_date=first, last_date=last)


def feed(rules: Rules, at: time, zone: tzinfo | None, url: str, now: datetime) -> bytes:
    """One event that repeats daily. With no zone, the format means wherever the player is."""
    title = gettext("Daily %(game)s") % {"game": gettext(rules.name)}
    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", title)
    alarm.add("trigger", timedelta(0))
    event = Event()
    event.add("uid", f"daily-{rules.id}-{at:%H%M}@{urlsplit(url).hostname}")
    event.add("dtstamp", now)
    # From the day before UTC's, which is still today in the west.
    event.add("dtstart", datetime.combine(now.date() - timedelta(days=1), at, zone))
    event.add("duration", LENGTH)
    event.add("rrule", {"freq": "daily"})
    event.add("summary", title)
    event.add("description", gettext("Today’s deal is ready: %(url)s") % {"url": url})
    event.add("url", url)
    event.add("transp", "TRANSPARENT")  # It does not make the player look busy.
    event.add_component(alarm)
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Solitaire//Daily//EN")
    calendar.add("x-wr-calname", title)
    if zone and "TZID" in event["dtstart"].params:
        calendar.add_component(_definition(zone, now.year))
    calendar.add_component(event)
    return bytes(calendar.to_ical())
