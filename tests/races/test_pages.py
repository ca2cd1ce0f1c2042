"""Pages and routes, and what they say to bad input."""

import pytest
from django.utils import timezone

from games.players.credentials import issue_token
from games.players.models import Player
from games.progress.updates import update_progress
from games.races.models import Race, Seat
from games.races.services.lifecycle import advance_due_races
from tests import make
from tests.races import racing

pytestmark = pytest.mark.usefixtures("clock")


def offers_a_new_race(response):
    return 'action="/races/new"' in response.text


def test_opening_a_link_takes_no_seat_and_stores_nothing(client):
    (host,) = racing.room(make.player("<b>Ann"), size=2)
    page = client.get(f"/races/{host.race_id}")
    assert "&lt;b&gt;Ann</bdi> wants to race" in page.text
    for path in "/races", "/races/quick/steve", f"/races/{host.race_id}/watch":
        assert client.get(path).status_code == 200
    assert Seat.objects.count() == Player.objects.count() == 1


def test_an_unknown_full_finished_or_expired_race_says_which_and_offers_another(client, clock):
    def check(id, words, shown, refused):
        answers = client.get(f"/races/{id}"), client.post(f"/races/{id}/join")
        assert [answer.status_code for answer in answers] == [shown, refused]
        assert all(words in answer.text and offers_a_new_race(answer) for answer in answers)

    check("nothing", "no race at this link", 404, 404)
    ann, _ = racing.started()
    check(ann.race_id, "This race is full", 200, 409)
    racing.play(ann, 4)
    check(ann.race_id, "This race has finished", 200, 409)
    (host,) = racing.room(make.player(), size=2)
    clock.shift(3601)
    advance_due_races(timezone.now())
    check(host.race_id, "This race has expired", 410, 409)


def test_a_host_picks_the_terms_and_a_friend_joins_by_code(client):
    terms = {"variant": " Klondike-3", "seats": "4 ", "minutes": "10", "undo": "off"}
    table = client.post("/races/new", terms, follow=True)
    race = Race.objects.get()
    assert (race.variant, race.size, race.minutes, race.allows_undo) == ("klondike-3", 4, 10, False)
    assert race.code in table.text
    client.logout()
    assert "data-rules" in client.post("/races/code", {"code": race.code.lower()}, follow=True).text
    client.post(f"/races/{race.id}/join")
    assert [seat.game.allows_undo for seat in race.seats.all()] == [False, False]


@pytest.mark.parametrize(
    ("path", "fields", "cause"),
    [
        ("", {"variant": "chess"}, "no game called"),
        ("", {"variant": "\0"}, "no game called"),
        ("", {"variant": "steve", "seats": 9}, "seats"),
        ("", {"variant": "steve", "seats": 1}, "seats"),
        ("", {"variant": "steve", "minutes": 10**30}, "minutes"),
    ],
)
def test_bad_terms_are_refused_by_name(client, path, fields, cause):
    headers = {"Authorization": f"Bearer {issue_token(make.player())}"}
    api = client.post(f"/api/v1/races{path}", fields, "application/json", headers=headers)
    page = client.post(f"/races{path or '/new'}", fields)
    assert (api.status_code, page.status_code) == (422, 400)
    assert cause in api.json()["detail"]
    assert cause in page.text
    assert not Race.objects.exists()


@pytest.mark.parametrize("id", ["nothing", "%00", "a.b", "x" * 300])
def test_the_api_has_no_race_or_challenge_at_any_other_id(client, id):
    headers = {"Authorization": f"Bearer {issue_token(make.player())}"}
    for path in f"races/{id}", f"challenges/{id}":
        assert client.get(f"/api/v1/{path}").status_code == 404
    for path in f"races/{id}/join", f"races/{id}/rematch", f"challenges/{id}/accept":
        assert client.post(f"/api/v1/{path}", headers=headers).status_code == 404


def test_nobody_can_see_or_leave_the_table_of_another_seat(client):
    ann, bob = racing.started()
    client.force_login(bob.player)
    table = f"/races/games/{ann.game_id}"
    answers = client.get(table), client.get(f"{table}/outcome"), client.post(f"{table}/leave")
    assert [answer.status_code for answer in answers] == [404] * 3
    assert not Seat.objects.filter(done=True).exists()


def test_only_quick_races_under_way_are_listed(client):
    racing.started()
    live, _ = racing.quick()
    racing.quick(make.player(is_hidden=True), make.player())
    racing.resign(racing.quick()[0])
    assert [race["id"] for race in client.get("/api/v1/races").json()["races"]] == [live.race_id]
    assert client.get("/races").text.count("/watch") == 1


def test_replays_open_only_once_the_race_has_finished(client):
    ann, bob, cy = racing.started(3)
    racing.play(ann, 4)
    path = f"/races/{ann.race_id}/replays"
    assert client.get(path).status_code == 409
    racing.play(cy, 1)
    racing.resign(bob)

    def lengths(**sides):
        return [len(r["moves"]) for r in client.get(path, sides).context["setup"]["replays"]]

    assert lengths() == lengths(left="nobody") == [4, 1]
    assert lengths(right=bob.number) == [4, 0]
    client.force_login(ann.player)
    for page in path, f"/replays/{ann.game_id}":
        assert f'href="/feedback?game={ann.game_id}"' in client.get(page).text


def test_the_result_plots_each_score_and_shows_the_change_of_rating(client):
    ann, bob = racing.quick()
    racing.play(bob, 1)
    racing.play(ann, 4)
    page = client.get(f"/races/{ann.race_id}")
    assert sorted(len(curve["points"]) for curve in page.context["plot"]["curves"]) == [3, 6]
    assert f">+{ann.player.ratings.get().value - 1500}<" in page.text


def test_the_operator_sees_a_held_win_and_restores_it(client):
    hare, tortoise = racing.quick(make.player("Hare"), make.player("Tortoise"))
    racing.play(tortoise, 1)
    racing.play(hare, 4, gap_ms=10)
    client.force_login(make.player(is_staff=True, is_superuser=True))

    def best_ms():
        update_progress()
        tallies = client.get(f"/players/{hare.player_id}").context["profile"].tallies
        return [tally.best_ms for tally in tallies]

    listed = client.get("/admin/races/seat/").text
    assert (">Hare<" in listed, ">Tortoise<" in listed, best_ms()) == (True, False, [])
    client.post("/admin/races/seat/", {"action": "restore", "_selected_action": hare.id})
    assert best_ms() == [40]
    assert ">Hare<" not in client.get("/admin/races/seat/").text
    gain = hare.player.ratings.get().value - 1500
    assert f">+{gain}<" in client.get(f"/races/{hare.race_id}").text


def test_a_code_that_is_no_rooms_is_tried_with_higher_apps(client, monkeypatch):
    monkeypatch.setattr("games.races.views.lobby.other_codes", [{"BCD": "/club"}.get])
    assert client.post("/races/code", {"code": "BCD"}).url == "/club"
    assert client.post("/races/code", {"code": "BCF"}).status_code == 404
