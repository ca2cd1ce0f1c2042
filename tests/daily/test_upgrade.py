"""The move from UTC's days to the later close. tests/upgrades has it on a released database."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import F
from django.utils import timezone

from games.daily.days import close_of, open_days
from games.daily.streaks import streak_of
from games.deals.models import Deal
from games.leaderboards.models import Change
from games.play.models import Game
from tests import dailies, make
from tests.reading import words

pytestmark = [pytest.mark.django_db]


def upgrade():
    """Gives every row the first release's close, and then migrates it."""
    Deal.objects.update(opens_at=F("opens_at") - timedelta(hours=12))
    Game.objects.update(closes_at=F("closes_at") - timedelta(hours=12))
    import_module("games.daily.migrations.0002_close_later").close_later(apps, None)
    boards = import_module("games.leaderboards.migrations.0003_update_running_streaks")
    boards.queue_updates(apps, None)


def test_a_day_that_has_not_closed_takes_the_later_close(time_machine):
    time_machine.move_to("2027-03-10T01:59:00Z", tick=False)
    running, ahead = dailies.start(make.player(), ago=1), dailies.daily(ago=-3)
    winner = dailies.result(make.player()).player
    upgrade()
    assert Game.objects.get(id=running.game_id).closes_at == close_of(dailies.day(1))
    for daily in running.daily, ahead:
        assert Deal.objects.get(id=daily.deal_id).opens_at == close_of(daily.date)
    assert [change.player for change in Change.objects.all()] == [winner]


def test_a_day_that_has_closed_does_not_open_again(client, time_machine):
    time_machine.move_to("2027-03-10T02:00:00Z", tick=False)
    guest, lapsed = make.guest(), make.player()
    yesterday = dailies.result(guest, ago=1).daily
    dailies.result(lapsed, ago=2)
    today = dailies.daily()
    upgrade()
    now = timezone.now()
    assert (open_days(now), Deal.objects.get(daily=yesterday).opens_at) == ([today.date], now)
    assert streak_of(lapsed, now).current == 0
    assert dailies.board(client, "leaderboards/streaks")["total"] == 0

    client.force_login(guest)
    client.post("/signup", {"name": "Ada", "password": "a long enough phrase"})
    assert dailies.board(client, f"daily/stewart/{yesterday.date}/leaderboard")["total"] == 0

    # It is still yesterday in Los Angeles, where the release was already giving today's deal.
    client.force_login(lapsed)
    client.cookies["timezone"] = "America/Los_Angeles"
    assert client.post(yesterday.get_absolute_url()).status_code == 409
    assert "Wednesday 10 March" in words(client.get("/daily/stewart"))
    client.post("/daily/stewart")
    assert lapsed.attempts.filter(daily=today).exists()
