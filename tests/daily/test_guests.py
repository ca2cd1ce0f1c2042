import pytest
from django.utils import timezone

from games.cards.engine.rules import STEWART
from games.daily import services
from games.daily.streaks import streak_of
from tests import dailies, make
from tests.reading import words

pytestmark = [pytest.mark.django_db, dailies.afternoon]


def names(client, ago=0, variant="stewart"):
    board = dailies.board(client, f"daily/{variant}/{dailies.day(ago)}/leaderboard")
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
    assert dailies.board(client, "leaderboards/streaks")["me"]["days"] == 5


@pytest.mark.parametrize("become", [sign_up, sign_in])
@pytest.mark.parametrize(("time", "rows"), [("13:59", 1), ("14:00", 0)])
def test_no_row_is_added_to_a_closed_day(client, time_machine, become, time, rows):
    guest = make.guest()
    dailies.result(guest)
    time_machine.move_to(f"2027-03-11T{time}:00Z", tick=False)
    become(client, guest)
    assert len(names(client, ago=1)) == rows
    assert dailies.board(client, "leaderboards/stewart/all-time")["total"] == rows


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
    assert "12th of 21 Would be" in words(client.get(f"/daily/games/{attempt.game_id}/outcome"))
    around = dailies.board(client, "daily/stewart/today/leaderboard")["around_me"]
    assert [row["seconds"] for row in around] == [29, 30, 30.5, 31, 32]


@pytest.mark.parametrize(
    ("board", "place"),
    [
        ("leaderboards/stewart/week/today", 3),
        ("leaderboards/stewart/month/today", 3),
        ("leaderboards/stewart/all-time", 3),
        ("leaderboards/streaks", 1),
        ("daily/stewart/today/leaderboard", 1),
        ("daily/stewart/2027-03-09/leaderboard", None),
        ("daily/stewart/2027-03-09/fewest-moves", None),
        ("leaderboards/stewart/week/2027-03-07", None),
    ],
)
def test_where_a_guest_would_be_is_where_signing_up_puts_them(client, board, place):
    guest = make.guest()
    for ago in range(4):
        dailies.result(guest, ago=ago, ms=20_000)
    for rival in make.player(), make.player():
        for ago in range(2):
            dailies.result(rival, ago=ago)
    client.force_login(guest)
    promised = dailies.board(client, board).get("me", {}).get("rank")
    sign_up(client, guest)
    assert promised == dailies.board(client, board).get("me", {}).get("rank") == place


def test_a_closed_day_promises_a_guest_no_place(client):
    attempt = dailies.result(make.guest(), ago=1)
    client.force_login(attempt.player)
    day = f"stewart/{attempt.daily.date}"
    for path in f"/daily/{day}", f"/leaderboards/{day}", f"/daily/games/{attempt.pk}/outcome":
        assert "would be" not in words(client.get(path)).lower()
    assert "Would have been your place: 1st of 1" in words(client.get(f"/leaderboards/{day}"))
    page = client.get(f"/daily/{day}").text
    assert f'no result can join its board. <a href="/signup?next=/daily/{day}">' in page


def test_carry_on_opens_the_ranked_game_where_both_are_in_progress(client):
    guest, account = make.guest(), make.player("Ada")
    ranked, spare = dailies.start(account).game, dailies.start(guest).game
    dailies.sign_in(client, guest, account)
    assert f'href="{ranked.get_absolute_url()}" data-start' in client.get("/").text
    assert f'href="{spare.get_absolute_url()}"' in client.get("/daily/stewart").text


@pytest.mark.parametrize("ago", [0, 1])
def test_a_win_that_signing_in_makes_unranked_is_explained_and_can_be_found(client, ago):
    guest, account = make.guest(), make.player("Ada")
    dailies.result(account, ago=ago, short=5)
    spare = dailies.result(guest, ago=ago)
    dailies.result(guest, "steve")
    dailies.sign_in(client, guest, account)
    told = words(client.get("/"))
    assert f"daily Stewart of {10 - ago} March, and that attempt stands" in told
    assert "Your other win is kept, but counts for no board or streak." in told
    assert "The same goes" not in told
    page = client.get(spare.daily.get_absolute_url(), follow=True).text
    assert f'href="{spare.game.get_absolute_url()}">that win' in page
    assert "Daily (unranked)" in client.get(f"/players/{account.id}").text


def unseen(player):
    """Start was pressed, but no cards were sent."""
    dailies.daily()
    return services.start(player, STEWART, timezone.now())


def test_an_attempt_that_never_showed_its_cards_displaces_no_win(client):
    guest, account = make.guest(), make.player("Ada")
    blank, won = unseen(account), dailies.result(guest, ms=20_000)
    dailies.sign_in(client, guest, account)
    assert (names(client), streak_of(account, timezone.now()).current) == ([("Ada", 20)], 1)
    assert client.post("/daily/stewart").url == won.game.get_absolute_url()
    blank.game.refresh_from_db()
    assert blank.game.ended_at
    assert not blank.game.has_shown_cards(timezone.now())
    assert "as a guest" not in client.get("/daily/stewart").text


@pytest.mark.parametrize("begin", [unseen, dailies.start])
def test_a_guests_attempt_that_never_showed_its_cards_goes_unmentioned(client, begin):
    guest, account = make.guest(), make.player("Ada")
    own, _ = begin(account), unseen(guest)
    dailies.sign_in(client, guest, account)
    assert "as a guest" not in client.get("/daily/stewart").text
    assert account.games.get(ended_at=None) == own.game
