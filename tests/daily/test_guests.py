import pytest
from django.utils import timezone

from games.daily.streaks import streak_of
from tests import dailies, make

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("noon")]


def names(client, ago=0, variant="stewart"):
    board = client.get(f"/api/v1/daily/{variant}/{dailies.day(ago)}/leaderboard").json()
    return [(entry["name"], entry["seconds"]) for entry in board["entries"]]


def sign_up(client, guest):
    client.force_login(guest)
    client.post("/signup", {"name": "Ada", "password": "a long enough phrase"})
    return guest


def sign_in(client, guest):
    account = make.player("Ada")
    dailies.sign_in(client, guest, account)
    return account


@pytest.mark.parametrize("become", [sign_up, sign_in])
def test_a_guest_keeps_their_streak_their_results_and_their_game_in_progress(client, become):
    guest = make.guest()
    for ago in range(5):
        dailies.result(guest, ago=ago)
    running = dailies.start(guest, "steve")
    assert names(client) == []
    account = become(client, guest)
    assert streak_of(account, timezone.now()).current == 5
    assert client.get("/daily/stewart/archive").context["month"].wins == 5
    assert client.post("/daily/steve").url == running.game.get_absolute_url()
    dailies.win(running)
    assert (names(client), names(client, variant="steve")) == ([("Ada", 60)], [("Ada", 30)])
    assert client.get("/api/v1/leaderboards/streaks").json()["me"]["days"] == 5


@pytest.mark.parametrize("become", [sign_up, sign_in])
@pytest.mark.parametrize(("time", "rows"), [("01:59", 1), ("02:00", 0)])
def test_no_row_is_added_to_a_closed_day(client, time_machine, become, time, rows):
    guest = make.guest()
    dailies.result(guest)
    time_machine.move_to(f"2027-03-11T{time}:00Z", tick=False)
    become(client, guest)
    assert len(names(client, ago=1)) == rows
    assert client.get("/api/v1/leaderboards/stewart/all-time").json()["total"] == rows


def test_where_both_played_the_accounts_attempt_stands(client):
    guest, account = make.guest(), make.player("Ada")
    dailies.result(account, short=5, ms=90_000)
    spare = dailies.result(guest, ms=20_000)
    dailies.sign_in(client, guest, account)
    assert names(client) == [("Ada", 90)]
    assert streak_of(account, timezone.now()).current == 0
    assert "unranked" in client.get(f"/daily/games/{spare.game_id}/outcome").text


def test_a_guest_sees_where_they_would_be(client):
    for seconds in range(20, 40):
        dailies.result(make.player(), ms=seconds * 1000)
    guest = make.guest()
    attempt = dailies.result(guest, ms=30_500)
    assert guest.name not in client.get("/leaderboards/stewart/today").text
    client.force_login(guest)
    assert "You would be 12th" in client.get("/leaderboards/stewart/today").text
    assert "would be 12th of 21" in client.get(f"/daily/games/{attempt.game_id}/outcome").text
    around = client.get("/api/v1/daily/stewart/today/leaderboard").json()["around_me"]
    assert [row["seconds"] for row in around] == [29, 30, 30.5, 31, 32]
