from datetime import UTC, datetime

import pytest
from django.utils import timezone

from games.cards.engine.moves import parse_move
from games.daily.services import retry
from games.players.credentials import issue_token
from tests import dailies, make
from tests.positions import ending
from tests.progress import played
from tests.reading import words

pytestmark = [pytest.mark.django_db, dailies.afternoon]


def listed(client, player, query=""):
    """The ids on every page."""
    ids, before = [], ""
    while before is not None:
        page = dailies.profile(client, player, f"/games?{query}&before={before}").context["page"]
        ids, before = [*ids, *(game.id for game in page.games)], page.next
    return ids


def unfinished(player):
    return make.moves(make.game(ending("stewart", "-KC QC"), player), [parse_move("t1>f")])


def test_pages_hold_each_game_once_though_many_began_at_one_moment(client):
    player, now = make.player(), timezone.now()
    games = [played.game(player, at=now, short=n % 9 == 0) for n in range(30)]
    assert sorted(listed(client, player)) == sorted(game.id for game in games)
    assert sorted(listed(client, player, "result=won")) == sorted(g.id for g in games if g.won)
    assert "?result=won&amp;before=" in dailies.profile(client, player, "/games?result=won").text


def test_filters_combine_in_any_case_and_a_bad_one_is_named(client):
    player = make.player()
    played.game(player)
    lost, daily = played.game(player, played.deal("steve"), short=4), dailies.result(player)
    assert listed(client, player, "variant=+STEVE+") == [lost.id]
    assert listed(client, player, "result=Lost") == [lost.id]
    assert listed(client, player, "variant=stewart&mode=daily&result=won") == [daily.game_id]
    assert "No game matches" in dailies.profile(client, player, "/games?mode=races").text
    for query, status in ("mode=x", 400), ("result=x", 400), ("variant=x", 404), ("before=x", 404):
        assert dailies.profile(client, player, f"/games?{query}").status_code == status


def test_others_see_no_unfinished_held_or_retried_game_and_no_races_link(client):
    player = make.player()
    running, attempt = unfinished(player), dailies.result(player, short=1)
    again = dailies.win(retry(player, attempt.daily, timezone.now()))
    held, race = played.game(player, held=True), played.race((player, 1, 9), (make.player(), 2, 1))
    public = {attempt.game_id, race.seats.get(rank=1).game_id}
    assert {*listed(client, player)} == {*listed(client, player, "variant=stewart")} == public
    assert listed(client, player, "result=unfinished") == []
    for rest in "", "/games":
        text = dailies.profile(client, player, rest).text
        assert [id for id in (running.id, again.id, held.id, race.id) if id in text] == []
    client.force_login(player)
    assert {*listed(client, player)} == public | {again.id, held.id}
    assert race.id in dailies.profile(client, player, "/games").text


def test_an_old_unfinished_game_can_be_carried_on(client):
    client.force_login(player := make.player())
    assert "Today’s dailies" in dailies.profile(client, player).text
    old = unfinished(player)
    make.game(ending("stewart", "KC"), player)  # Only looked at.
    for _ in range(11):
        played.game(player)
    assert listed(client, player, "result=unfinished") == [old.id]
    for rest in "", "/games":
        assert f'{old.get_absolute_url()}">Carry on' in dailies.profile(client, player, rest).text


def test_a_games_page_plots_its_months_and_gives_them_in_words(client):
    player = make.player()
    for month, short, ms, moves in (1, 5, 1, 9), (1, 0, 100_000, 80), (3, 0, 50_000, 60):
        played.game(
            player, at=datetime(2027, month, 2, tzinfo=UTC), short=short, ms=ms, moves=moves
        )
    page = dailies.profile(client, player, "/progress/Stewart")
    plots = page.context["plots"].items()
    assert {title: (plot["label"], plot["y"]["max"]) for title, plot in plots} == {
        "Share won": ("From 50% in Jan 2027 to 100% in Mar 2027", 100),
        "Time to win": ("From 1:40 in Jan 2027 to 0:50 in Mar 2027", 120_000),
        "Moves to win": ("From 80 in Jan 2027 to 60 in Mar 2027", 100),
    }
    [(january, most), (march, fewest)] = dict(plots)["Moves to win"]["curves"][0]["points"]
    assert (march - january, most, fewest) == (2, 80, 60)
    assert "Best time 0:50.0 Fewest moves 60" in words(page)
    assert "Jan 2027 1 of 2 1:40 – 80" in words(page)
    assert "No game of Steve" in dailies.profile(client, player, "/progress/steve").text


def test_the_api_gives_a_profile_and_pages_of_ones_own_games(client):
    player = make.player("Deep", is_bot=True)
    ids = {played.game(player, used_undo=False).id for _ in range(25)} | {unfinished(player).id}
    profile = client.get(f"/api/v1/players/{player.id}").json()
    assert [profile[key] for key in ("name", "bot", "won")] == ["Deep", True, 25]
    assert (profile["games"][0]["best_seconds"], profile["badges"]) == (60, ["clean"])
    assert client.get("/api/v1/me/games").status_code == 401

    def get(query=""):
        headers = {"Authorization": f"Bearer {issue_token(player)}"}
        return client.get(f"/api/v1/me/games?{query}", headers=headers).json()

    first = get()
    last = get(f"before={first['next']}")
    assert ({game["id"] for game in first["games"] + last["games"]}, last["next"]) == (ids, None)
    assert [game["status"] for game in get("result=unfinished")["games"]] == ["playing"]


@pytest.mark.parametrize(
    ("zone", "now", "day"),
    [
        ("Australia/Sydney", "2026-12-31T22:00Z", "1 Jan 2027"),
        ("America/Los_Angeles", "2027-01-01T05:00Z", "31 Dec 2026"),
    ],
)
def test_history_plots_and_links_give_the_players_own_date(client, time_machine, zone, now, day):
    time_machine.move_to(now)
    client.force_login(player := make.player())
    client.cookies["timezone"] = zone
    for ago in -1, 1:
        dailies.daily(ago=ago)
    client.post("/daily/stewart")
    dailies.win(attempt := player.attempts.get())
    played.game(player)
    assert words(dailies.profile(client, player, "/games")).count(day) == 2
    [month] = dailies.profile(client, player, "/progress/stewart").context["months"]
    assert (month.month, month.played) == (attempt.daily.date.replace(day=1), 2)
    assert f'"/leaderboards/stewart/{attempt.daily.date}"' in client.get("/rules/stewart").text
    del client.cookies["timezone"]
    assert words(dailies.profile(client, player, "/games")).count(day) == 1  # The daily's.
