import html
import re
from datetime import datetime, timedelta

import pytest
from django.test import Client
from icalendar import Calendar

from tests import dailies

pytestmark = dailies.afternoon


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("", "08:00"),
        (" 7.30 PM ", "19:30"),
        ("12am", "00:00"),
        ("12 pm", "12:00"),
        ("23:59", "23:59"),
    ],
)
def test_the_feed_has_one_daily_event_at_the_time_asked_for(client, text, time):
    answer = client.get("/daily/Steve/calendar.ics", {"at": text})
    assert answer["Content-Type"].startswith("text/calendar")
    assert not answer.cookies
    [event] = Calendar.from_ical(answer.content).events
    assert event.start == datetime.fromisoformat(f"2027-03-09 {time}")
    assert (event["rrule"]["FREQ"], event["url"]) == (["DAILY"], "http://testserver/daily/steve")
    assert [alarm.TRIGGER for alarm in event.walk("VALARM")] == [timedelta(0)]
    page = client.get("/daily/steve/reminder", {"at": text}).text
    assert f'href="webcal://testserver/daily/steve/calendar.ics?at={time}&amp;zone=UTC"' in page


@pytest.mark.parametrize("text", ["24:00", "8:60", "13pm", "0am", "soon", "8\r\nSUMMARY:x", "٨"])
def test_a_bad_time_is_refused_with_its_cause(client, text):
    for path in "calendar.ics", "reminder":
        answer = client.get(f"/daily/steve/{path}", {"at": text})
        assert (answer.status_code, "not a time of day" in answer.text) == (400, True)


@pytest.mark.parametrize(
    ("zone", "hours"), [("Australia/Sydney", 11), ("Etc/GMT+8", -8), ("UTC", 0)]
)
def test_the_offered_feed_is_in_the_visitors_zone_for_a_calendar_with_no_cookie(
    client, zone, hours
):
    client.cookies["timezone"] = zone
    [link] = re.findall(
        r'href="(/daily/steve/calendar.*?)"', client.get("/daily/steve/reminder").text
    )
    for answer in Client().get(html.unescape(link)), client.get("/daily/steve/calendar.ics"):
        calendar = Calendar.from_ical(answer.content)
        [event] = calendar.events
        assert (event.start.hour, event.start.utcoffset()) == (8, timedelta(hours=hours))
        assert [each.tz_name for each in calendar.timezones] == [zone] * bool(hours)
