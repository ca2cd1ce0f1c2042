import pytest
from django.utils import timezone

from games.cards.engine.moves import parse_move
from games.daily.models import Attempt
from games.daily.streaks import streak_of
from games.play.endings import end_games
from games.play.services import log_of
from games.players.credentials import issue_token
from tests import dailies, make
from tests.reading import words

pytestmark = [pytest.mark.django_db, dailies.afternoon]


def lose(attempt, moves="t1>f t1>f"):
    make.moves(attempt.game, map(parse_move, moves.split()))
    end_games([attempt.game_id], timezone.now())
    return attempt


@pytest.fixture
def lost(client):
    attempt = lose(dailies.start(make.player("Ada")))
    client.force_login(attempt.player)
    return attempt


def retry(client, attempt, **form):
    url = client.post(f"/daily/games/{attempt.game_id}/retry", form).url
    return Attempt.objects.get(game=url.rpartition("/")[2])


def test_a_lost_daily_is_tried_again_at_once_and_counts_for_nothing(client, lost):
    result = client.get(f"/daily/games/{lost.game_id}/outcome").text
    assert f"/daily/games/{lost.game_id}/retry" in result
    assert f"/replays/{lost.game_id}?review=now" in result
    again = retry(client, lost)
    assert retry(client, lost) == again != lost
    assert (again.game.deal, again.game.seq) == (lost.game.deal, 0)
    assert again.game.get_absolute_url() in client.get("/daily/stewart").text
    dailies.win(again)
    assert "You won it this time" in client.get(f"/daily/games/{again.game_id}/outcome").text
    assert [entry["score"] for entry in dailies.board(client)["entries"]] == [51]
    assert streak_of(lost.player, timezone.now()).current == 0
    page = words(client.get("/daily/stewart"))
    assert ("Won by 0 of 1" in page, "as a guest" in page) == (True, False)
    assert client.post("/daily/stewart").url == lost.game.get_absolute_url()


def test_a_retry_opens_the_deal_to_nobody_and_gives_no_hint(client, lost):
    again, deal = retry(client, lost), lost.daily.deal
    make.moves(again.game, [parse_move("t1>f")])
    assert client.post(f"/api/v1/games/{again.game_id}/hint").status_code == 403
    end_games([again.game_id], timezone.now())
    for path in again.game.get_absolute_url(), f"/daily/games/{again.game_id}/outcome":
        text = client.get(path).text
        assert (deal.id in text, deal.seed in text) == (False, False)
    assert client.get(f"/deals/{deal.id}/solution").status_code == 404
    assert client.post("/challenges", {"game": again.game_id}).status_code in (403, 409)
    client.force_login(make.player())
    assert client.get(f"/replays/{again.game_id}").status_code == 403
    assert client.post(f"/daily/games/{again.game_id}/retry").status_code == 404


def test_a_retry_can_keep_the_moves_before_a_mistake(client, lost):
    abandoned = retry(client, lost)
    again = retry(client, lost, seq=1)
    assert (log_of(again.game), again.game.score) == ([(parse_move("t1>f"), 1000)], 50)
    assert retry(client, lost) == again != abandoned
    for seq in "3", "-1", "one":
        assert client.post(f"/daily/games/{lost.game_id}/retry", {"seq": seq}).status_code == 400


def test_there_is_no_retry_while_the_ranked_attempt_runs(client):
    guest, account = make.guest(), make.player("Ada")
    spare, ranked = lose(dailies.start(guest)), dailies.start(account)
    dailies.sign_in(client, guest, account)
    for attempt in spare, ranked:
        assert client.post(f"/daily/games/{attempt.game_id}/retry").status_code == 409


def test_a_guests_retry_stays_unranked_and_unmentioned_on_signing_in(client):
    guest, account = make.guest(), make.player("Ada")
    client.force_login(guest)
    dailies.win(retry(client, lose(dailies.start(guest))))
    dailies.result(account, short=5)
    dailies.sign_in(client, guest, account)
    assert "The same goes" not in client.get("/").text
    assert [entry["score"] for entry in dailies.board(client)["entries"]] == [47]


def test_once_the_day_closes_trying_again_is_practice(client, lost, time_machine):
    time_machine.move_to("2027-03-11T14:00:00Z")
    day = client.post(f"/daily/games/{lost.game_id}/retry", follow=True).text
    assert (f'action="/deals/{lost.daily.deal_id}"' in day, "/retry" in day) == (True, False)
    assert Attempt.objects.count() == 1


def test_a_program_retries_only_a_day_that_it_has_finished(client, lost):
    def post(player, date="today"):
        token = {"Authorization": f"Bearer {issue_token(player)}"}
        return client.post(f"/api/v1/daily/stewart/{date}/retry", headers=token)

    assert post(make.player()).status_code == 409
    assert Attempt.objects.get(game=post(lost.player).json()["id"]).is_retry
    closed = dailies.result(lost.player, ago=1, short=3)
    assert "has closed" in post(lost.player, closed.daily.date).json()["detail"]
