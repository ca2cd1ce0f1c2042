from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from games.cards.engine.moves import parse_move
from games.cards.engine.rules import STEWART, VARIANTS
from games.daily import services
from games.daily.models import Attempt
from games.daily.streaks import streak_of
from games.play.endings import end_games, end_overdue_games, follow_up_missed
from games.play.models import Game
from games.players.credentials import issue_token
from tests import dailies, make
from tests.threads import together

pytestmark = [pytest.mark.django_db, dailies.afternoon]


def at(day, hour, minute=0):
    return datetime(2027, 3, day, hour, minute, tzinfo=UTC)


def streak(player):
    return streak_of(player, timezone.now()).current


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_game_has_a_daily_with_one_attempt_and_a_board(client, variant):
    dailies.daily(variant)
    token = {"Authorization": f"Bearer {issue_token(make.player('Ada'))}"}
    started = client.generic("POST", f"/api/v1/daily/{variant}", headers=token).json()
    assert started["date"] == str(dailies.day())
    board = f"daily/{variant}/{started['date']}/leaderboard"
    assert dailies.board(client, board)["entries"] == []
    game = dailies.win(Attempt.objects.get(game=started["id"]))
    assert not game.allows_hints
    again = client.generic("POST", f"/api/v1/daily/ {variant.upper()}", headers=token)
    assert again.json() == started
    [entry] = dailies.board(client, board)["entries"]
    expected = {"rank": 1, "name": "Ada", "score": game.rules.cards, "seconds": 30, "moves": 3}
    assert expected.items() <= entry.items()


@pytest.mark.django_db(transaction=True)
def test_simultaneous_starts_give_one_attempt():
    dailies.daily()
    player = make.player()

    def start():
        return services.start(player, STEWART, timezone.now()).game_id

    assert {*together(*[start] * 6)} == {Game.objects.get().id}


def test_an_attempt_won_after_midnight_counts_for_the_day_it_started(client, time_machine):
    time_machine.move_to(at(10, 23, 58), tick=False)
    player = make.player()
    dailies.result(player, ago=1)
    late = dailies.start(player)
    time_machine.move_to(at(11, 0, 4))
    client.force_login(player)
    assert streak(player) == 1  # Safe, while yesterday can still be won.
    assert late.game.get_absolute_url() in client.get("/daily/stewart").text
    dailies.win(late, gap_ms=140_000)
    assert streak(player) == 2
    assert dailies.board(client, "daily/stewart/2027-03-10/leaderboard")["total"] == 1
    assert dailies.board(client, "daily/stewart/2027-03-11/leaderboard")["total"] == 0
    assert dailies.start(player).daily.date == date(2027, 3, 11)


def test_an_open_attempt_ends_as_it_stands_when_the_day_closes(client, time_machine):
    time_machine.move_to(at(10, 12))
    make.moves(dailies.start(make.player()).game, [parse_move("t1>f")])
    board = "daily/stewart/2027-03-10/leaderboard"
    end_overdue_games(at(11, 13, 59))
    assert dailies.board(client, board)["entries"] == []
    end_overdue_games(at(11, 14))
    follow_up_missed(at(11, 14, 1))
    assert [entry["score"] for entry in dailies.board(client, board)["entries"]] == [50]


def test_a_start_page_left_open_overnight_starts_todays_deal_at_zero(client, time_machine):
    time_machine.move_to(at(10, 20))
    dailies.daily()
    assert ">Start<" in client.get("/daily/stewart").text
    assert not Game.objects.exists()
    time_machine.move_to(at(11, 8), tick=False)
    today = dailies.daily()
    answer = client.post("/daily/stewart")
    game = Game.objects.get()
    assert answer.url == game.get_absolute_url()
    assert (game.deal, game.elapsed_ms(timezone.now())) == (today.deal, 0)


def test_a_streak_is_days_in_a_row_in_any_game():
    player = make.player()
    for ago, variant in [(1, "steve"), (1, "stewart"), (2, "klondike"), (4, "steve")]:
        dailies.result(player, variant, ago)
    dailies.result(player, ago=3, short=1)
    dailies.result(player, ago=0, short=1)
    assert streak(player) == 2
    tomorrow = streak_of(player, timezone.now() + timedelta(days=1))
    assert (tomorrow.current, tomorrow.longest) == (0, 2)


@pytest.mark.parametrize("moves", [dailies.SOLUTION, "t1>f"])
def test_a_past_day_or_a_practice_deal_leaves_the_streak_alone(client, moves):
    player = make.player()
    dailies.result(player, ago=1)
    dailies.result(player, ago=3)
    client.force_login(player)
    gap = dailies.daily(ago=2)
    client.post(f"/deals/{gap.deal_id}")
    for game in Game.objects.get(deal=gap.deal), make.game(gap.deal.position, player):
        make.moves(game, map(parse_move, moves.split()), 10_000)
        end_games([game.id], timezone.now())
    assert streak(player) == 1
    assert dailies.board(client, f"daily/stewart/{gap.date}/leaderboard")["total"] == 0


def test_a_day_with_no_deal_yet_says_so(client):
    answer = client.post("/daily/stewart")
    assert (answer.status_code, answer["Retry-After"]) == (429, "2")
