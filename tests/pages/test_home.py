import re
from datetime import UTC, datetime, timedelta

import pytest
from django.apps import apps
from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.cards.engine.moves import parse_move
from games.cards.engine.rules import STEVE, STEWART, VARIANTS
from games.cards.engine.shuffle import deal
from games.daily.days import day_of
from games.daily.models import Daily
from games.friends.services import challenges, following
from games.leaderboards.leagues import services as leagues
from games.play.endings import end_games
from games.play.models import Game
from games.players.models import Player
from games.progress.updates import update_progress
from tests import dailies, make
from tests.deals.runs import run
from tests.positions import ending
from tests.reading import words

pytestmark = pytest.mark.django_db


def rows_stored():
    return {model: model.objects.count() for model in apps.get_models()}


def starts(client):
    return re.findall(r'data-start="(.*?)"', client.get("/").text)


def first_steps(client):
    return re.findall(r'primary".*?>\s*(.*?)\s*<', client.get("/").text)


def test_a_first_visitor_has_each_way_to_start_and_one_next_step(client):
    assert starts(client) == [
        *(
            f"{way}:{game}"
            for game in ("stewart", "steve")
            for way in ("daily", "race", "practice")
        ),
    ]
    assert first_steps(client) == ["Learn Stewart in two minutes"]
    assert "waiting" not in client.get("/").text


def test_the_next_step_is_the_first_daily_that_is_not_done(client, noon):
    client.force_login(dailies.result(make.guest()).player)
    assert re.findall(r' primary".*?data-start="(.*?)"', client.get("/").text) == ["daily:steve"]


def test_a_daily_s_button_gives_the_deal_s_grade(client, noon):
    hard = dailies.daily("stewart").deal
    hard.difficulty = "hard"
    hard.save()
    assert re.findall("Play today.*?<small>(.*?)<", client.get("/").text) == [
        "Hard deal. One timed attempt.",
        "One attempt, against the clock.",  # Steve's is not picked yet.
    ]


def test_a_win_that_counts_for_nothing_is_still_a_first_win(client, noon):
    client.force_login(me := make.guest())
    game = make.game(ending("stewart", "KC"), me, cards_known=True)
    make.moves(game, [parse_move("t1>f")], gap_ms=9000)
    update_progress()
    assert first_steps(client) == ["Play today’s Stewart"]


def test_until_a_first_win_the_first_step_is_the_lesson_and_then_an_easy_deal(client, noon):
    client.force_login(me := dailies.result(make.guest(), ago=1, short=2).player)
    assert first_steps(client) == ["Win your first: an easy Stewart"]
    make.moves(make.game(ending("martha", "KC"), me), [parse_move("t1>f")], gap_ms=9000)
    update_progress()
    assert first_steps(client) == ["Play today’s Stewart"]
    dailies.start(me, "steve")
    assert first_steps(client) == ["Resume today’s Steve"]
    for variant in "stewart", "steve":
        dailies.result(me, variant)
    assert first_steps(client) == ["Dailies done. Race someone"]


def test_a_card_has_the_par_and_nobody_until_people_have_played(client, noon):
    run(dailies.daily().deal, 2, gap_ms=50_000)
    assert "2:30 par Nobody is on today’s board yet." in words(client.get("/"))
    dailies.result(make.player("Ada"), ms=194_000)
    bo = dailies.result(make.player("Bo"), short=12).player
    assert "2 played 50% won 3:14 Ada leads Play today’s" in words(client.get("/"))
    client.force_login(me := make.guest())
    following.follow(me, bo)
    assert "Ada leads Friends Bo 40 of 52 Play today’s" in words(client.get("/"))
    dailies.result(me, ms=200_000)
    assert "3 played 67% won" in words(client.get("/"))
    assert '<span data-rank="2">2nd of 3' in daily_button(client)


def test_pinned_games_come_first_and_any_other_daily_of_today_last(client, noon):
    def shown():
        return [start[6:] for start in starts(client) if start.startswith("daily:")]

    for variant in "klondike", "steve", "martha", "klondike":
        assert client.post(f"/rules/{variant}/pin").url == f"/rules#{variant}"
    client.post("/rules/martha/pin", {"pinned": "no"})
    assert client.post("/rules/snap/pin").status_code == 404
    dailies.result(Player.objects.get(), "carlton")
    assert shown() == ["steve", "klondike", "stewart", "carlton"]
    assert words(client.get("/rules")).count("Unpin") == 2


def test_every_game_its_daily_its_lesson_and_the_puzzles_are_one_press_from_home(client):
    assert 'href="/rules"' in client.get("/").text
    page = client.get("/rules").text
    for way in 'name="variant" value="', 'href="/daily/', 'href="/learn/':
        assert sorted(re.findall(f'{way}(.*?)"', page)) == sorted(VARIANTS)
    assert 'href="/puzzles"' in page


def test_one_header_for_everybody_and_me_is_the_profile(client):
    def header():
        return re.findall(">([A-Z]\\w+)</a>", client.get("/").text.partition("</header>")[0])

    assert header() == ["Daily", "Race", "Leaderboards", "Me"]
    assert "Your games will be here" in client.get("/me").text
    client.force_login(me := make.player())
    assert header() == ["Daily", "Race", "Leaderboards", "Me"]
    assert client.get("/me").url == f"/players/{me.id}"


def test_the_daily_is_that_of_the_visitors_own_date(client, noon):
    client.force_login(dailies.result(make.guest()).player)
    assert "You won" in daily_button(client)
    client.cookies["timezone"] = "Pacific/Kiritimati"
    assert "Play today’s Stewart" in daily_button(client)
    assert "Play today’s Stewart" in client.get("/rules/stewart").text


def test_more_friends_leagues_and_games_cost_no_more_queries(client, noon):
    def queries():
        client.get("/")  # A card's leader and par are read once for all visitors.
        with CaptureQueriesContext(connection) as asked:
            assert client.get("/").status_code == 200
        return len(asked)

    def grow(variant):
        friend = dailies.result(make.player(), variant).player
        following.follow(me, friend)
        following.follow(friend, me)
        challenges.offer(friend, me, STEWART, timezone.now())
        leagues.found(me, variant, STEWART)
        dailies.result(me, variant)
        make.game(ending(variant, "KC"), me)

    assert queries() <= 3
    client.force_login(me := make.player())
    grow("stewart")
    few = queries()
    for variant in "steve", "martha", "carlton", "klondike":
        grow(variant)
    assert queries() == few <= 20


@pytest.mark.parametrize("path", ["/", "/me", "/rules", "/rules/steve", "/fair-play", "/feedback"])
def test_viewing_a_page_stores_nothing(client, path):
    before = rows_stored()
    assert client.get(path).status_code == 200
    assert rows_stored() == before
    assert settings.SESSION_COOKIE_NAME not in client.cookies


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


def test_the_names_on_a_card_stay_text(client, noon):
    client.force_login(me := make.player())
    following.follow(me, dailies.result(make.player("<b>Ann</b>")).player)
    assert client.get("/").text.count("&lt;b&gt;Ann&lt;/b&gt;") == 2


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
    assert "You won in 1:20" in daily_button(client)
    assert "1-day streak" in client.get("/").text


def test_a_daily_that_was_given_up_shows_its_score(client, started):
    end_games([started.id], timezone.now())
    assert "You reached 50 of 52 cards" in daily_button(client)


def test_after_midnight_the_new_deal_and_last_nights_game_are_both_offered(
    client, started, time_machine
):
    time_machine.shift(timedelta(hours=2))
    assert "Play today’s Stewart" in daily_button(client)
    assert f'href="{started.get_absolute_url()}"' in client.get("/").text


def test_what_is_cached_for_one_visitor_gives_the_next_their_own_token(noon):
    dailies.daily()
    for visitor in Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True):
        [token] = {*re.findall(r'csrfmiddlewaretoken" value="(.*?)"', visitor.get("/").text)}
        assert visitor.post("/daily/stewart", {"csrfmiddlewaretoken": token}).status_code == 302
