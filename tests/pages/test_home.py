import re
from datetime import UTC, datetime, timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from games.daily.days import day_of
from games.daily.models import Daily
from games.engine.moves import parse_move
from games.engine.rules import STEVE, STEWART
from games.engine.shuffle import deal
from games.play.endings import end_games
from games.play.models import Game
from tests import make
from tests.positions import ending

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


def daily_button(client):
    """The markup of Stewart's daily button."""
    button = r'<(a|button) [^>]*data-start="daily:stewart">.*?</\1>'
    return re.search(button, client.get("/").text, re.DOTALL).group()


@pytest.fixture
def started(client, time_machine):
    """The game that a visitor has begun by pressing Stewart's daily button, two moves from won."""
    time_machine.move_to(datetime(2027, 5, 1, 23, 0, tzinfo=UTC), tick=False)
    cards = make.deal_of(ending("stewart", "KC QC"))
    Daily.objects.create(variant="stewart", date=day_of(timezone.now()), deal=cards)
    assert "Play today’s Stewart" in daily_button(client)
    client.post("/daily/stewart")
    return Game.objects.get()


def test_a_daily_in_progress_is_offered_by_a_link_that_cannot_start_another(client, started):
    button = daily_button(client)
    assert "In progress" in button
    assert f'href="{started.get_absolute_url()}"' in button


def test_a_daily_that_was_won_shows_its_time_and_the_streak(client, started):
    make.moves(started, [parse_move("t1>f")] * 2, gap_ms=40_000)
    assert "you won in 1:20" in daily_button(client)
    assert "1-day streak" in client.get("/").text


def test_a_daily_that_was_given_up_shows_its_score(client, started):
    end_games([started.id], timezone.now())
    assert "Done: 50 of 52 cards" in daily_button(client)


def test_after_midnight_the_new_deal_and_last_nights_game_are_both_offered(
    client, started, time_machine
):
    time_machine.shift(timedelta(hours=2))
    assert "Play today’s Stewart" in daily_button(client)
    assert f'href="{started.get_absolute_url()}"' in client.get("/").text
