import re

import pytest

from games.leaderboards.placing import placing_of
from games.players.models import Player
from tests import dailies, make

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("noon")]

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
    for date in ["2027-03-11", "9999-12-31"]:
        answer = client.get(route.format(game="stewart", date=date))
        assert (answer.status_code, "has not begun" in answer.text) == (404, True)
    answer = client.get(route.format(game="snap", date="today"))
    assert (answer.status_code, "no game called" in answer.text) == (404, True)
    assert client.get(route.format(game="stewart", date="1000-01-01")).status_code < 500
    assert client.get(route.format(game=" STEWART", date="Today "), follow=True).status_code == 200


def test_no_page_gives_away_a_deal_before_its_day_closes(client, time_machine):
    time_machine.move_to("2027-03-10T01:00:00Z")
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
    for path in "/daily/stewart", "/daily/stewart/archive", "/leaderboards", "/leagues":
        assert client.get(path).status_code == 200
    assert not Player.objects.exists()
    assert "sessionid" not in client.cookies


def test_a_game_and_its_outcome_are_its_players_alone(client):
    attempt = dailies.start(make.player())
    url = attempt.game.get_absolute_url()
    client.force_login(make.player())
    assert client.get(url).status_code == client.get(f"{url}/outcome").status_code == 404
    client.force_login(attempt.player)
    assert client.get(f"{url}/outcome").status_code == 409
    practice = make.game(attempt.daily.deal, attempt.player)
    assert client.get(f"/daily/games/{practice.id}").status_code == 404


def test_the_result_has_a_rank_a_percentile_a_chart_and_a_text_to_share(client):
    for short, minutes in [(0, 1), (0, 2), (0, 3), (0, 9), (1, 1), (26, 1), (27, 1), (48, 1)]:
        dailies.result(make.player(), short=short, ms=minutes * 60_000)
    player = make.player()
    dailies.result(player, ago=1)
    attempt = dailies.result(player, ms=180_000)
    client.force_login(player)
    answer = client.get(f"/daily/games/{attempt.game_id}/outcome")
    placing = placing_of(attempt)
    assert (placing.rank, placing.among, placing.percentile) == (3, 9, 62)
    assert [(bar.label, bar.count, bar.is_mine) for bar in placing.bars] == [
        ("Won, under 2 min", 1, False),
        ("Won, 2–4 min", 3, True),
        ("Won, 4–8 min", 0, False),
        ("Won, 8+ min", 1, False),
        ("26–51 cards", 2, False),
        ("13–25 cards", 1, False),
        ("0–12 cards", 1, False),
    ]
    assert "Better than 62%" in answer.text
    assert answer.context["share_text"].splitlines() == [
        "Daily Stewart · 10 Mar 2027",
        "🟩🟩🟩🟩🟩🟩🟩🟩🟩🟩 52/52",
        "⏱ 3:00 · 50 moves · clean",
        "🔥 2-day streak",
        "http://testserver/daily/stewart",
    ]


def test_the_archive_shows_results_and_links_only_days_that_have_begun(client):
    player = make.player()
    dailies.result(player, ago=1, ms=187_000)
    dailies.result(player, ago=2, short=12)
    for ago in (-1, 0, 70):
        dailies.daily(ago=ago)
    client.force_login(player)
    text = client.get("/daily/stewart/archive").text
    assert re.findall(r'"/daily/stewart/2027-03-(\d+)"', text) == ["08", "09", "10"]
    assert re.findall(r"<small>(.*?)</small>", text) == ["40/52", "3:07"]
    assert "/daily/stewart/archive/2026-12-30" in text
