"""What is migrated once for days that earlier releases stored. tests/upgrades has whole sites."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import F
from django.utils import timezone

from games.daily.days import close_of
from games.daily.models import Daily, WantedDaily
from games.deals.models import Deal
from tests import dailies, make
from tests.deals.runs import run

pytestmark = [pytest.mark.django_db]

migration = import_module("games.daily.migrations.0003_store_the_close")


def test_a_day_that_has_closed_does_not_open_again(client, time_machine):
    time_machine.move_to("2027-03-10T02:00:00Z", tick=False)
    guest, today = make.guest(), dailies.daily()
    yesterday = dailies.result(guest, ago=1).daily
    Daily.objects.filter(id=yesterday.id).update(before_forgiveness=True)
    Deal.objects.filter(daily=yesterday).update(opens_at=F("opens_at") - timedelta(hours=12))
    migration.store_closes(apps, None)
    closes = Daily.objects.order_by("date").values_list("closes_at", flat=True)
    assert list(closes) == [timezone.now(), close_of(today.date)]

    client.force_login(guest)
    client.post("/signup", {"name": "Ada", "password": "a long enough phrase"})
    assert dailies.board(client, f"daily/stewart/{yesterday.date}/leaderboard")["total"] == 0

    client.force_login(make.player())
    client.cookies["timezone"] = "America/Los_Angeles"  # Where it is still yesterday.
    assert client.post(yesterday.get_absolute_url()).status_code == 409
    assert "This day has closed" in client.get("/daily/stewart").text


def test_only_a_day_picked_without_a_par_is_queued_for_one():
    without, with_par = dailies.daily(ago=3), dailies.daily(ago=4)
    run(with_par.deal, 2, 1000)
    Deal.objects.update(proof_version=1)
    dailies.daily()
    migration.ask_for_pars(apps, None)
    assert [wanted.date for wanted in WantedDaily.objects.all()] == [without.date]
