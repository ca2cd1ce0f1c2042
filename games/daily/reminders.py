"""A calendar feed that reminds a player of the daily. It is the same for everyone."""

import re
from datetime import datetime, time, timedelta
from urllib.parse import urlsplit

from icalendar import Alarm, Calendar, Event

from games.cards.engine.rules import Rules
from games.web.refusals import Refusal

USUAL_TIME = time(8)
LENGTH = timedelta(minutes=10)


def time_named(text: str) -> time:
    """Takes 8, 08:30, 8.30 or 8:30 pm. A blank is the usual time."""
    if not (text := text.strip().lower()):
        return USUAL_TIME
    if parts := re.fullmatch(r"(\d\d?)(?:[:.]([0-5]\d))? *(am|pm)?", text, re.ASCII):
        hour, minute, half = int(parts[1]), int(parts[2] or 0), parts[3]
        if hour in (range(1, 13) if half else range(24)):
            return time(hour % 12 + 12 * (half == "pm") if half else hour, minute)
    raise Refusal(f"{text[:20]!r} is not a time of day. Write one as 08:30.")


def feed(rules: Rules, at: time, url: str, now: datetime) -> bytes:
    """One event that repeats daily. Its time has no zone, which means wherever the player is."""
    title = f"Daily {rules.name}"
    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", title)
    alarm.add("trigger", timedelta(0))
    event = Event()
    event.add("uid", f"daily-{rules.id}-{at:%H%M}@{urlsplit(url).hostname}")
    event.add("dtstamp", now)
    # From the day before UTC's, which is still today in the west.
    event.add("dtstart", datetime.combine(now.date() - timedelta(days=1), at))
    event.add("duration", LENGTH)
    event.add("rrule", {"freq": "daily"})
    event.add("summary", title)
    event.add("description", f"Today’s deal is ready: {url}")
    event.add("url", url)
    event.add("transp", "TRANSPARENT")  # It does not make the player look busy.
    event.add_component(alarm)
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Solitaire//Daily//EN")
    calendar.add("x-wr-calname", title)
    calendar.add_component(event)
    return bytes(calendar.to_ical())
