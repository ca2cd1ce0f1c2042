import re

import pytest
from django.conf import settings

from games.cards.engine.moves import parse_move
from games.daily.models import WantedDaily
from games.leaderboards.placing import placing_of
from games.play.models import Game
from games.players.models import Player
from tests import dailies, make
from tests.reading import words

pytestmark = [pytest.mark.django_db, dailies.afternoon]

DATED = [
    "/daily/{game}/{date}",
    "/daily/{game}/archive/{date}",
    "/leaderboards/{game}/{date}",
    "/leaderboards/{game}/{date}/fewest-moves",
    "/leaderboards/{game}/week/{date}",
    "/leaderboards/{game}/month/{date}",
    "/api/v1/daily/{game}/{date}/leaderboard",
    "/api/v1/daily/{game}/{date}/fewest-moves",
    "/api/v1/leaderboards/{game}/week/{date}",
    "/api/v1/leaderboards/{game}/month/{date}",
]


@pytest.mark.parametrize("route", DATED)
def test_a_bad_date_or_game_is_refused_with_its_cause(client, route):
    for date in ["2027-02-30", "2027-3-1", "20270301", "0001-01-01", "soon", "٢٠٢٧-٠٣-٠١"]:
        answer = client.get(route.format(game="stewart", date=date))
        assert (answer.status_code, "is not a date" in answer.text) == (400, True)
    for date in ["2027-03-12", "9999-12-31"]:
        answer = client.get(route.format(game="stewart", date=date))
        assert (answer.status_code, "has not begun" in answer.text) == (404, True)
    answer = client.get(route.format(game="snap", date="today"))
    assert (answer.status_code, "no game called" in answer.text) == (404, True)
    assert client.get(route.format(game="stewart", date="1000-01-01")).status_code < 500
    assert client.get(route.format(game=" STEWART", date="Today "), follow=True).status_code == 200


def test_no_page_gives_away_a_deal_before_its_day_closes(client, time_machine):
    time_machine.move_to("2027-03-10T13:00:00Z")
    player = make.player()
    played = [dailies.result(player, ago=1), dailies.result(make.player())]
    sealed = [dailies.daily(ago=ago).deal for ago in (1, 0, -1)]
    client.force_login(player)
    paths = [
        route.format(game="stewart", date=dailies.day(n)) for route in DATED for n in (1, 0, -1)
    ]
    own = played[0].game.get_absolute_url()
    for path in [*paths, "/leaderboards", own, f"{own}/outcome"]:
        text = client.get(path, follow=True).text
        assert not re.search(r"\b(KC|QC|KD)\b|t1(>|&gt;)f", text), path
        assert not any(deal.id in text or deal.seed in text for deal in sealed), path
        assert played[1].game_id not in text


def test_a_closed_day_opens_its_deal_seed_solution_and_replays(client):
    attempt = dailies.result(make.player(), ago=1)
    deal = attempt.daily.deal
    text = client.get(attempt.daily.get_absolute_url()).text
    assert deal.seed in text
    links = re.findall(rf'"(/[^"]*(?:{deal.id}|{attempt.game_id})[^"]*)"', text)
    assert [client.get(link).status_code for link in links] == [200] * 3


def test_looking_stores_nothing(client):
    dailies.daily()
    client.cookies["timezone"] = "America/Los_Angeles"
    for path in "", "/archive", "/reminder", "/calendar.ics", "/2027-03-11":
        assert client.get(f"/daily/stewart{path}").status_code == 200
    for path in "/leaderboards", "/leagues":
        assert client.get(path, follow=True).status_code == 200
    assert not Player.objects.exists()
    assert settings.SESSION_COOKIE_NAME not in client.cookies


def test_a_game_and_its_outcome_are_its_players_alone(client):
    attempt = dailies.start(make.player())
    url = attempt.game.get_absolute_url()
    client.force_login(make.player())
    assert client.get(url).status_code == client.get(f"{url}/outcome").status_code == 404
    client.force_login(attempt.player)
    assert client.get(f"{url}/outcome").status_code == 409
    practice = make.game(attempt.daily.deal, attempt.player)
    assert client.get(f"/daily/games/{practice.id}").status_code == 404


def test_the_result_has_a_rank_and_a_text_to_share(client):
    for short, minutes in [(0, 1), (0, 2), (0, 3), (0, 9), (1, 1), (26, 1), (27, 1), (48, 1)]:
        dailies.result(make.player(), short=short, ms=minutes * 60_000)
    player = make.player()
    dailies.result(player, ago=1)
    attempt = dailies.result(player, ms=180_000)
    client.force_login(player)
    answer = client.get(f"/daily/games/{attempt.game_id}/outcome")
    placing = placing_of(attempt.daily, attempt)
    assert (placing.rank, placing.among, placing.won) == (3, 9, 5)
    assert 'data-rank="3">3rd of 9' in answer.text
    assert answer.context["share_text"].splitlines() == [
        "Daily Stewart · 10 Mar 2027",
        "52/52",  # These results have no log to tell of.
        "⏱ 3:00 · 50 moves",
        "✦ clean: no undo",
        "🔥 2-day streak",
        f"Beat it: http://testserver/beat/{attempt.link}",
    ]


def test_the_archive_shows_results_and_links_only_days_that_have_begun(client):
    player = make.player()
    dailies.result(player, ago=1, ms=187_000)
    dailies.result(player, ago=2, short=12)
    for ago in (-1, 0, 70):
        dailies.daily(ago=ago)
    client.force_login(player)
    text = client.get("/daily/stewart/archive").text
    assert re.findall(r'"/daily/stewart/2027-03-(\d+)"', text) == [f"{n:02}" for n in range(1, 11)]
    assert re.findall(r"<small>(.*?)</small>", text) == ["40/52", "3:07"]
    assert "/daily/stewart/archive/2027-02-28" in text
    assert (
        "/daily/stewart/archive/2026-12-30" in client.get("/daily/stewart/archive/2027-02-28").text
    )


def test_a_new_site_offers_the_thirty_days_before_the_open_ones_and_picks_each_on_demand(
    client,
):
    months = "".join(client.get(f"/daily/steve/archive/2027-0{n}-01").text for n in (2, 3))
    links = re.findall(r'"(/daily/steve/2027-..-..)"', months)
    assert (links[0], len(links)) == ("/daily/steve/2027-02-08", 31)
    assert not WantedDaily.objects.exists()
    for waiting in client.get(links[0]), client.get(links[0]):
        assert ("being shuffled" in waiting.text, waiting["Refresh"]) == (True, "2")
    assert client.get("/daily/steve/2027-02-07").status_code == 404
    assert [(each.variant, str(each.date)) for each in WantedDaily.objects.all()] == [
        ("steve", "2027-02-08")
    ]
    deal = dailies.daily("steve", ago=30).deal
    assert f'action="/deals/{deal.id}"' in client.get(links[0]).text
    assert client.post(links[0]).status_code == 409  # Not ranked.


def outcome(client, attempt):
    client.force_login(attempt.player)
    return client.get(f"/daily/games/{attempt.game_id}/outcome")


def test_an_account_has_its_place_at_the_close_before_the_board_has_caught_up(client, time_machine):
    attempt = dailies.start(make.player())
    make.moves(attempt.game, [parse_move("t1>f")])
    time_machine.move_to("2027-03-11T14:00:00Z", tick=False)
    assert "1st of 1 Leaderboard" in words(outcome(client, attempt))


def test_a_hidden_player_is_told_why_they_have_no_place(client):
    attempt = dailies.result(make.player(is_hidden=True))
    for page in outcome(client, attempt), client.get("/leaderboards/stewart/today"):
        assert "hidden you from the public boards" in page.text


def test_a_streak_that_has_ended_is_not_one_that_never_began(client):
    player = make.player()
    client.force_login(player)
    assert "No streak yet" in client.get("/daily/stewart").text
    for ago in 2, 3:
        dailies.result(player, ago=ago)
    assert "Your streak has ended Longest: 2." in words(client.get("/daily/stewart"))


def test_only_a_day_that_had_a_deal_is_offered_to_play(client):
    dailies.daily(ago=1)
    boards = [client.get(f"/leaderboards/stewart/{dailies.day(ago)}") for ago in (1, 2)]
    assert ["Play this day" in board.text for board in boards] == [True, False]


def test_a_closed_days_result_can_be_raced_against(client, time_machine):
    attempt = dailies.start(make.player())
    dailies.win(attempt)
    client.force_login(attempt.player)
    assert 'action="/challenges"' not in client.get("/daily/stewart").text
    time_machine.move_to("2027-03-11T14:00:00Z")
    assert 'action="/challenges"' in client.get(attempt.daily.get_absolute_url()).text
    assert client.post("/challenges", {"game": attempt.game_id}).url.startswith("/challenges/")


def test_a_result_with_no_move_offers_no_challenge(client):
    attempt = dailies.result(make.player(), ago=1, short=3, moves=0)
    client.force_login(attempt.player)
    page = client.get(attempt.daily.get_absolute_url()).text
    assert ("49 of 52" in page, 'action="/challenges"' in page) == (True, False)


def test_last_nights_result_leads_to_todays_deal_and_not_to_tomorrows(client, time_machine):
    attempt = dailies.result(make.player())
    time_machine.move_to("2027-03-11T00:05:00Z")
    page = words(outcome(client, attempt))
    assert ("Next: today’s Stewart" in page, "Next deal in" in page) == (True, False)


def test_an_attempt_whose_cards_are_not_yet_sent_is_in_progress_with_no_clock(client):
    dailies.daily()
    table = client.post("/daily/stewart").url
    assert Game.objects.get().opens_at is None
    for path in "/", "/daily/stewart", "/rules/stewart":
        page = client.get(path).text
        assert f'href="{table}"' in page
        assert "in progress" in page.lower()
        assert not re.search("clock is running|not started", page)
