import re
from datetime import UTC, datetime, timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from games.engine.rules import STEVE, STEWART
from games.engine.shuffle import deal
from games.play.services import end_games
from tests import make

pytestmark = pytest.mark.django_db


def rows_stored():
    return {model: model.objects.count() for model in apps.get_models()}


def test_each_headline_game_has_its_three_buttons_and_no_other_game_has_any(client):
    assert re.findall(r'data-start="(.*?)"', client.get("/").text) == [
        f"{mode}:{variant}"
        for variant in ("steve", "stewart")
        for mode in ("daily", "race", "practice")
    ]


@pytest.mark.parametrize("path", ["/", "/rules", "/rules/steve", "/fair-play", "/feedback"])
def test_viewing_a_page_stores_nothing(client, path):
    before = rows_stored()
    assert client.get(path).status_code == 200
    assert rows_stored() == before
    assert "sessionid" not in client.cookies


def test_only_your_own_unfinished_games_are_offered_to_resume(client):
    me, now = make.guest(), timezone.now()
    running = make.game(deal(STEVE, "1"), me)
    ended = make.game(deal(STEVE, "2"), me)
    end_games([ended.id], now)
    overdue = make.game(deal(STEWART, "3"), me, closes_at=now - timedelta(seconds=1))
    theirs = make.game(deal(STEVE, "4"))
    client.force_login(me)
    page = client.get("/").text
    assert f'href="{running.get_absolute_url()}"' in page
    assert [game for game in (ended, overdue, theirs) if game.id in page] == []


def test_the_server_says_how_long_it_is_to_the_next_deal(client, time_machine):
    time_machine.move_to(datetime(2027, 3, 28, 23, 58, tzinfo=UTC), tick=False)
    page = client.get("/").text
    assert 'data-countdown="120"' in page
    assert 'datetime="2027-03-29T00:00:00+00:00"' in page


def test_a_name_in_the_header_stays_text(client):
    client.force_login(make.player("<b>Ann</b>"))
    assert "&lt;b&gt;Ann&lt;/b&gt;" in client.get("/").text
