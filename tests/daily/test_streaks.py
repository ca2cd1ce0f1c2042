import pytest
from django.utils import timezone

from games.cards.engine.rules import VARIANTS
from games.daily.models import Daily
from games.daily.streaks import streak_of
from games.leaderboards.updates import queue_update
from tests import dailies, make
from tests.reading import words

pytestmark = [pytest.mark.django_db, dailies.afternoon]


def player_with(history):
    """Its days end with today: W is a win, o one from before forgiven days, and . a miss."""
    player = make.player()
    for ago, mark in enumerate(reversed(history.replace(" ", ""))):
        if mark != ".":
            attempt = dailies.result(player, ago=ago, update=False)
            Daily.objects.filter(id=attempt.daily_id).update(before_forgiveness=mark == "o")
    queue_update(player)
    return player


@pytest.mark.parametrize(
    ("history", "current", "longest", "in_hand"),
    [
        ("WWWWWW . W", 1, 6, 0),
        ("WWWWWWW", 7, 7, 1),
        ("WWWWWWW .", 7, 7, 1),  # Today is not missed yet.
        ("WWWWWWW . .", 7, 7, 0),
        ("WWWWWWW . W", 8, 8, 0),
        ("WWWWWWW .. .", 0, 7, 0),
        ("WWWWWWW .. W", 1, 7, 0),
        ("WWWWWWW . WWWWWWW", 14, 14, 1),
        ("WWWWWWW WWWWWWW .. W", 15, 15, 0),
        ("WWWWWWW WWWWWWW WWWWWWW", 21, 21, 2),
        ("WWWWWWW WWWWWWW WWWWWWW ... W", 1, 21, 0),
        ("WWWW . WWW . W", 1, 4, 0),
        ("ooooooo . oo", 2, 7, 0),
        ("oooooooo WWWWWW", 14, 14, 0),
        ("oooooooo WWWWWWW . W", 16, 16, 0),
    ],
)
def test_seven_days_won_earn_a_forgiven_day(client, history, current, longest, in_hand):
    player = player_with(history)
    streak = streak_of(player, timezone.now())
    assert (streak.current, streak.longest, streak.in_hand) == (current, longest, in_hand)
    boards = [dailies.board(client, f"leaderboards/streaks{path}") for path in ("", "/longest")]
    days = [sum(row["days"] for row in board["entries"]) for board in boards]
    assert days == [current, longest]


def test_the_page_shows_forgiven_days_spent_and_in_hand(client):
    client.force_login(player_with("WWWWWWW WWWWWWW . WW"))
    page = words(client.get("/daily/stewart"))
    assert "16-day streak" in page
    assert "Monday: forgiven" in page
    assert "1 forgiven day in hand, for a day that you miss. Win on 5 more days" in page


def test_winning_a_forgiven_day_while_it_is_open_gives_it_back(time_machine):
    time_machine.move_to("2027-03-10T12:00:00Z")
    player = player_with("WWWWWWW . W")
    before = streak_of(player, timezone.now())
    assert (before.current, before.in_hand, before.gap) == (8, 0, dailies.day(1))
    dailies.result(player, ago=1)
    after = streak_of(player, timezone.now())
    assert (after.current, after.in_hand, after.gap) == (9, 1, None)


def test_a_gap_leads_only_to_a_deal_that_can_still_be_won(client, time_machine):
    time_machine.move_to("2027-03-10T12:00:00Z")
    client.force_login(player := player_with("W . ."))
    yesterday = dailies.result(player, ago=1, short=3).daily.date
    for path in "/", "/daily/stewart":
        page = client.get(path).text
        assert f'href="/daily/steve/{yesterday}"' in page
        assert f'href="/daily/stewart/{yesterday}"' not in page
    for variant in {*VARIANTS} - {"stewart"}:
        dailies.result(player, variant, ago=1, short=3, update=False)
    assert "lacks" not in client.get("/daily/stewart").text
