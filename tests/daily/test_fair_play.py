import pytest
from django.utils import timezone

from games.cards.building.engine.moves import FOUNDATION
from games.daily.days import close_of
from games.daily.models import Daily
from games.daily.streaks import streak_of
from tests import dailies, make

pytestmark = [pytest.mark.django_db, dailies.afternoon]

BOARDS = [
    "daily/stewart/today/leaderboard",
    "daily/stewart/today/fewest-moves",
    "leaderboards/stewart/week/today",
    "leaderboards/stewart/month/today",
    "leaderboards/stewart/all-time",
    "leaderboards/streaks",
    "leaderboards/streaks/longest",
]
RESULTS = "/admin/daily/attempt/"


def sizes(client):
    return {dailies.board(client, board)["total"] for board in BOARDS}


@pytest.fixture
def attempt():
    """At a whole deal."""
    deal = make.proved_deal(opens_at=close_of(dailies.day()))
    Daily.objects.create(variant="stewart", date=dailies.day(), deal=deal)
    return dailies.start(make.player())


def test_a_superhuman_win_is_held_off_every_board_and_its_player_is_told(client, attempt):
    assert make.moves(attempt.game, attempt.daily.deal.moves, gap_ms=40).won
    client.force_login(attempt.player)
    assert sizes(client) == {0}
    for path in f"/daily/games/{attempt.game_id}/outcome", "/daily/stewart":
        assert "held off the public boards" in client.get(path).text
    assert streak_of(attempt.player, timezone.now()).current == 1


def test_a_fast_human_win_with_an_automatic_finish_is_not_held(client, attempt):
    moves = attempt.daily.deal.moves
    finish = 1 + max(n for n, move in enumerate(moves) if move.target != FOUNDATION)
    assert len(moves) - finish > 3
    make.moves(attempt.game, moves[:finish], gap_ms=500)
    assert make.moves(attempt.game, moves[finish:], gap_ms=0).won
    assert sizes(client) == {1}


def test_the_operator_restores_a_held_result_or_strikes_one_off(client):
    held = dailies.result(make.player("March Hare"), held=True)
    dailies.result(make.player("Tortoise"), "steve", ago=5, short=9)
    client.force_login(make.player(is_staff=True, is_superuser=True))
    listed = client.get(RESULTS).text
    assert ("March Hare" in listed, "Tortoise" in listed) == (True, False)
    assert "Tortoise" in client.get(f"{RESULTS}?review=all&q=tort").text
    assert client.post(f"{RESULTS}{held.pk}/delete/", {"post": "yes"}).status_code == 403

    client.post(RESULTS, {"action": "restore", "_selected_action": held.pk})
    assert sizes(client) == {1}
    client.post(f"{RESULTS}?review=all", {"action": "strike_off", "_selected_action": held.pk})
    assert sizes(client) == {0}
    assert "March Hare" not in client.get(RESULTS).text
    assert "March Hare" in client.get(f"{RESULTS}?review=struck").text
    client.force_login(held.player)
    assert "taken this result off" in client.get("/daily/stewart").text


def test_a_player_cannot_restore_their_own_result(client):
    held = dailies.result(make.player(), held=True)
    client.force_login(held.player)
    client.post(RESULTS, {"action": "restore", "_selected_action": held.pk})
    assert sizes(client) == {0}
