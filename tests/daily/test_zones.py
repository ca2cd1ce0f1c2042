"""The daily at each player's own midnight."""

from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from django.test import Client
from django.utils import timezone

from games.daily.days import close_of, countdown, day_of, days_from, open_days
from games.daily.models import Attempt
from games.play.endings import end_overdue_games
from games.players.credentials import issue_token
from tests import dailies, make
from tests.reading import words

pytestmark = [pytest.mark.django_db, dailies.afternoon]

SYDNEY, LONDON, LOS_ANGELES = "Australia/Sydney", "Europe/London", "America/Los_Angeles"


class Traveller:
    """A player with a browser, who lives by the clock on the wall."""

    def __init__(self, time_machine):
        self.player, self.client, self.clock = make.player(), Client(), time_machine

    def be(self, zone, when):
        self.clock.move_to(
            datetime.fromisoformat(when).replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)
        )
        for ago in -1, 0, 1:
            dailies.daily(ago=ago)
        end_overdue_games(timezone.now())
        self.client.force_login(self.player)
        self.client.cookies["timezone"] = zone

    def start(self, path="/daily/stewart"):
        return Attempt.objects.get(game=self.client.post(path).url.rpartition("/")[2])

    def win(self, zone, when):
        self.be(zone, when)
        dailies.win(attempt := self.start())
        assert str(attempt.daily.date) == when[:10]
        return attempt

    def page(self):
        return words(self.client.get("/daily/stewart"))

    def streak(self):
        """The same on their page, on their profile and on the board."""
        days = self.client.get("/daily/stewart").context["streak"].current
        assert dailies.profile(Client(), self.player).context["profile"].streak == days
        assert dailies.board(self.client, "leaderboards/streaks")["me"]["days"] == days
        return days


@pytest.mark.parametrize(
    ("zone", "monday"),
    # The clocks change on the Sunday of each of these weeks.
    [(SYDNEY, date(2027, 3, 29)), (LONDON, date(2027, 3, 22)), (LOS_ANGELES, date(2027, 3, 8))],
)
def test_a_week_of_early_mornings_and_late_nights_across_a_clock_change(time_machine, zone, monday):
    me = Traveller(time_machine)
    for number, day in enumerate(days_from(monday, monday + timedelta(days=7)), 1):
        me.win(zone, f"{day} {'00:01' if number % 2 else '23:58'}")
        assert f"{day:%A} {day.day} {day:%B}" in me.page()
        assert me.streak() == number
    assert "8-day streak" in me.page()
    assert "1 forgiven day in hand" in me.page()


def test_a_flight_round_the_world_in_the_week_that_the_clocks_change(time_machine):
    me = Traveller(time_machine)
    me.win(LONDON, "2027-03-27 08:00")
    me.win(LONDON, "2027-03-28 23:30")  # Summer time began that morning.
    me.win(LOS_ANGELES, "2027-03-29 21:00")

    # Westward over the date line, they never see Tuesday.
    me.be(SYDNEY, "2027-03-31 20:00")
    assert me.streak() == 3
    me.win(SYDNEY, "2027-03-31 20:00")
    assert me.streak() == 3
    assert "Your streak lacks Tuesday, which is still open" in me.page()
    assert 'href="/daily/stewart/2027-03-30"' in me.client.get("/daily/stewart").text
    assert ">Start<" in me.client.get("/daily/stewart/2027-03-30").text
    dailies.win(me.start("/daily/stewart/2027-03-30"))
    assert (me.streak(), "lacks" in me.page()) == (5, False)

    # Eastward, they land the day before they last played, and then have that day again.
    thursday = me.win(SYDNEY, "2027-04-01 09:00")
    friday = me.win(SYDNEY, "2027-04-02 00:10")
    me.be(LOS_ANGELES, "2027-04-01 23:00")
    assert (me.start(), me.streak()) == (thursday, 7)
    me.be(LOS_ANGELES, "2027-04-02 09:00")
    assert (me.start(), me.streak()) == (friday, 7)
    me.win(LOS_ANGELES, "2027-04-03 23:50")
    assert (me.streak(), Attempt.objects.count()) == (8, 8)


def test_three_cities_share_each_dates_deal_and_board(client, time_machine):
    turns = [(SYDNEY, "00:05"), (LONDON, "12:00"), (LOS_ANGELES, "23:55")]
    won = [Traveller(time_machine).win(zone, f"2027-03-13 {time}") for zone, time in turns]
    assert len({attempt.game.deal_id for attempt in won}) == 1
    assert not won[0].daily.deal.is_open(timezone.now())
    assert dailies.board(client, "daily/stewart/2027-03-13/leaderboard")["total"] == 3


@pytest.mark.parametrize(
    "name",
    # With the two ends of the day, a change by half an hour, and one that skips midnight.
    [
        SYDNEY,
        LONDON,
        LOS_ANGELES,
        "Etc/GMT+12",
        "Etc/GMT-14",
        "Australia/Lord_Howe",
        "America/Havana",
    ],
)
def test_each_countdown_of_a_year_ends_as_the_next_date_begins(name):
    zone, now, midnights = ZoneInfo(name), datetime(2027, 1, 1, tzinfo=UTC), []
    for _ in range(365):
        with timezone.override(zone):
            now += timedelta(seconds=countdown(now)["seconds_left"])
        midnights.append(now)
    for start, end in pairwise(midnights):
        day = day_of(start, zone)
        assert day_of(end - timedelta(seconds=1), zone) == day == day_of(end, zone) - timedelta(1)
        assert day in open_days(start)
        assert close_of(day) - end >= timedelta(hours=2)


@pytest.fixture
def start(client):
    for ago in -1, 0, 1:
        dailies.daily(ago=ago)
    token = {"Authorization": f"Bearer {issue_token(make.player())}"}
    return lambda body="", kind="application/json": client.post(
        "/api/v1/daily/stewart", body, kind, headers=token
    )


def test_a_program_gets_the_date_of_its_zone_or_else_of_utc(client, start):
    first = start().json()
    assert first["date"] == "2027-03-10"
    for body in {}, {"timezone": None}, {"timezone": " "}, {"timezone": LOS_ANGELES}, "null":
        assert start(body).json() == first
    ahead = start({"timezone": " australia/SYDNEY\n"}).json()
    assert ahead["date"] == "2027-03-11"
    form = "application/x-www-form-urlencoded"
    assert start(f'{{"timezone": "{SYDNEY}"}}', form).json() == ahead  # As `curl -d` sends it.
    assert start(f"timezone={SYDNEY}", form).status_code == 400
    assert start({"timezone": SYDNEY, "date": "2027-03-10"}).json() == first
    assert client.get("/api/v1/daily/stewart/2027-03-11/leaderboard").status_code == 200


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"timezone": "Mars/Olympus"}, 400, "not a time zone"),
        ({"timezone": "../UTC"}, 400, "not a time zone"),
        ({"timezone": "Europe"}, 400, "not a time zone"),
        ({"timezone": 11}, 422, "timezone: "),
        ('{"timezone": ', 400, "Cannot parse"),
        ({"date": "soon"}, 400, "not a date"),
        ({"date": "2027-03-09"}, 409, "has closed"),
        ({"date": "2027-03-11"}, 409, "has not begun in your time zone"),
        ({"date": "2027-03-12", "timezone": "Etc/GMT-14"}, 404, "has not begun in any"),
    ],
)
def test_a_bad_zone_or_date_starts_nothing(start, body, status, cause):
    answer = start(body)
    assert (answer.status_code, cause in answer.json()["detail"]) == (status, True)
    assert not Attempt.objects.exists()


def test_a_page_falls_back_on_utc_and_its_routes_today_is_utcs(client):
    dailies.daily()
    client.cookies["timezone"] = "Etc/Unknown"
    assert "Wednesday 10 March" in client.get("/daily/stewart").text
    assert "begun further east" not in client.get("/daily/stewart/today", follow=True).text
    dailies.daily(ago=-1)
    assert "begun further east" in client.get("/daily/stewart/2027-03-11").text
    client.cookies["timezone"] = SYDNEY
    assert "Thursday 11 March" in client.get("/daily/stewart").text
    assert "/leaderboards/stewart/2027-03-11" in client.get("/leaderboards").text
    assert "Wednesday 10 March" in client.get("/daily/stewart/today").text
    assert "Wed 10 Mar 2027" in client.get("/leaderboards/stewart/today").text
