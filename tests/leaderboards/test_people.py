"""The other people, on a result, the boards' front page and a profile."""

import re

import pytest

from games.friends.services import following
from games.leaderboards.placing import placing_of, rows_around
from games.leaderboards.updates import queue_update, update_boards
from tests import dailies, make
from tests.reading import words

pytestmark = [pytest.mark.django_db, dailies.afternoon]


def field(*seconds, **terms):
    return [dailies.result(make.player(f"P{n}"), ms=1000 * n, **terms).player for n in seconds]


def around(attempt):
    rows = rows_around(attempt, placing_of(attempt.daily, attempt))
    return [f"{row.rank} {row.cells.name} {row.cells.mark}".strip() for row in rows]


def places(page):
    return {*re.findall(r'data-rank="(\d+)"', page.text)}


@pytest.mark.parametrize("kind", [{}, {"is_guest": True}, {"update": False}])
@pytest.mark.parametrize(
    ("seconds", "rows"),
    [
        (5, ["1 Me", "2 P10"]),
        (25, ["2 P20", "3 Me", "4 P30"]),
        (99, ["4 P40", "5 Me"]),
    ],
)
def test_a_result_has_the_rows_just_above_and_below_whether_or_not_it_is_listed(
    kind, seconds, rows
):
    field(10, 20, 30, 40)
    me = make.player("Me", is_guest="is_guest" in kind)
    assert around(dailies.result(me, ms=1000 * seconds, update="update" not in kind)) == rows


def test_a_result_has_the_best_of_the_players_friends_but_none_who_is_hidden_or_held():
    first, _, near, _, _, last = field(10, 20, 30, 50, 60, 70)
    hidden = dailies.result(make.player(is_hidden=True), ms=1000).player
    held = dailies.result(make.player(), ms=1000, held=True).player
    me = make.player("Me", is_guest=True)
    for friend in first, near, last, hidden, held:
        following.follow(me, friend)
    rows = ["1 P10 friend", "3 P30 friend", "4 Me", "5 P50", "7 P70 friend"]
    assert around(dailies.result(me, ms=40_000)) == rows


def test_the_next_step_is_the_other_daily_then_a_race_and_after_a_loss_the_review(client):
    def step(variant, **terms):
        game = dailies.result(me, variant, **terms).game_id
        return re.findall(r'primary".*?>(.*?)<', client.get(f"/daily/games/{game}/outcome").text)

    client.force_login(me := make.player())
    assert step("stewart") == ["Next: today’s Steve"]
    assert step("steve", short=9) == ["See where it went wrong"]
    assert step("martha") == ["Next: race someone"]


def test_the_front_page_opens_on_the_game_played_today_with_the_visitors_row(client):
    field(*range(10, 40), variant="martha")
    assert client.get("/leaderboards").context["board"].name == "daily-stewart-2027-03-10"
    for me in make.guest(), make.player():
        client.force_login(dailies.result(me, "martha", ms=90_000).player)
        dailies.start(me, "steve")  # Which has no result to show yet.
        page = client.get("/leaderboards")
        assert page.context["board"].name == "daily-martha-2027-03-10"
        assert [row.rank for row in page.context["page"].shown] == [*range(1, 26), 29, 30, 31]
        assert places(page) == {"31"}
        assert "those taken" not in page.text


def test_only_a_days_own_board_calls_a_rank_a_place_in_the_daily(client):
    client.force_login(dailies.result(make.player()).player)
    for rest in "week/today", "today/fewest-moves":
        assert places(client.get(f"/leaderboards/stewart/{rest}")) == set()


def test_ratings_are_offered_once_somebody_qualifies(client):
    rating = make.player().ratings.create(variant="stewart", mu=0, sigma=1, value=1500)
    for provisional in True, False:
        rating.provisional = provisional
        rating.save()
        queue_update(rating.player)
        update_boards()
        assert ("Ratings" in client.get("/leaderboards").text) != provisional


def test_yesterdays_winners_are_named_and_until_the_close_are_only_leaders(client, time_machine):
    field(20, 10)
    dailies.result(make.player("Unlucky"), short=1)
    for time, what in ("13:59", "leaders"), ("14:00", "winners"):
        time_machine.move_to(f"2027-03-11T{time}:00Z")
        page = words(client.get("/leaderboards"))
        assert (f"Yesterday’s {what} 1 P10 2 P20" in page, "Unlucky" in page) == (True, False)


def test_a_profile_gives_each_dailys_place(client):
    winner, second = field(10, 20)
    dailies.result(second, ago=1)
    assert "1st of 2 Won in 0:10" in words(dailies.profile(client, winner))
    assert places(dailies.profile(client, second)) == set()
    client.force_login(second)
    assert places(client.get("/me", follow=True)) == {"1", "2"}
    assert "2nd of 2" in words(dailies.profile(client, second, "/games"))
