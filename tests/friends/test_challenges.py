from datetime import timedelta

import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from games.cards.engine.moves import parse_move
from games.cards.engine.rules import STEWART
from games.friends.models import OFFER_LASTS, DirectChallenge
from games.friends.services import challenges, presence
from games.play.endings import end_games, follow_up
from games.players.credentials import issue_token
from games.races.models import Race
from tests import make
from tests.bots import Bot, Line
from tests.friends.pairs import befriend, client_of, come_online
from tests.races import racing
from tests.servers import eventually


@pytest.fixture
def pair(db, noon):
    racing.stock(3)
    return befriend("Ann", "Bo")


def challenge(sender, recipient):
    return sender.client.post(f"/friends/{recipient.id}/challenge", {"variant": " Stewart"}).url


def notice(player):
    return player.client.get("/friends/notice").text


def record(sender, recipient):
    """The challenge's path, and the sender's game."""
    path = challenge(sender, recipient)
    table = sender.client.post(f"{path}/record").url
    assert sender.client.post(f"{path}/record").url == table
    return path, sender.games.get(id=table.rpartition("/")[2])


def test_accepting_seats_both_in_one_unrated_race(pair):
    ann, bo = pair
    come_online(bo)
    path = challenge(ann, bo)
    assert 'Waiting for <bdi translate="no">Bo' in ann.client.get(path).text
    assert "a race of Stewart" in notice(bo)
    assert not notice(ann)
    assert not Race.objects.exists()

    table = bo.client.post(f"{path}/accept").url
    assert bo.client.post(f"{path}/accept").url == table
    race = Race.objects.get()
    assert [seat.player for seat in race.seats.order_by("number")] == [ann, bo]
    assert not race.rated
    own_table = ann.games.get().get_absolute_url()
    assert ann.client.get(path, follow=True).redirect_chain[-1][0] == own_table
    assert ann.client.post(f"{path}/record").url == own_table
    assert own_table in notice(ann)
    assert not notice(bo)


def test_for_a_friend_who_is_away_it_waits_as_a_recording(pair, time_machine):
    ann, bo = pair
    assert "is away" in ann.client.get(challenge(ann, bo)).text
    path, game = record(ann, bo)
    assert not notice(bo)
    make.moves(game, game.deal.moves, 3000)
    assert (
        'your challenge to <bdi translate="no">Bo'
        in ann.client.get(f"{game.get_absolute_url()}/outcome").text
    )

    time_machine.shift(timedelta(days=13))
    challenges.forget_old_challenges(timezone.now())
    assert "beat their recorded game" in notice(bo)
    bo.client.post(f"{path}/later")
    assert not notice(bo)
    assert f"{path}/accept" in bo.client.get("/friends").text
    bo.client.post(f"{path}/accept")
    assert Race.objects.get().seats.get(player=None).recording == game
    assert bo.games.get().deal == game.deal
    assert path in ann.client.get("/friends").text

    time_machine.shift(challenges.KEPT_FOR + timedelta(seconds=1))
    challenges.forget_old_challenges(timezone.now())
    assert not DirectChallenge.objects.exists()


def test_a_recording_gets_no_hint_and_no_solution(pair):
    ann, bo = pair
    _, game = record(ann, bo)
    assert ann.client.post(f"/api/v1/games/{game.id}/hint").status_code == 403
    assert ann.client.post(f"/api/v1/deals/{game.deal_id}/solution").status_code == 409
    assert "coach/hint" not in ann.client.get(game.get_absolute_url()).text


def test_a_game_with_no_move_is_not_sent(pair):
    _, game = record(*pair)
    end_games([game.id], timezone.now())
    follow_up([game.id])
    assert DirectChallenge.objects.get().state == "withdrawn"


def test_an_offer_runs_out_and_its_sender_can_still_play_first(pair, time_machine):
    ann, bo = pair
    path = challenge(ann, bo)
    time_machine.shift(OFFER_LASTS)
    assert not notice(bo)
    assert "has run out" in bo.client.post(f"{path}/accept", follow=True).text
    assert "has not answered" in ann.client.get(path).text
    assert ann.client.post(f"{path}/record").status_code == 302


def test_either_may_call_it_off_and_the_other_is_told(pair):
    ann, bo = pair
    bo.client.post(f"{(path := challenge(ann, bo))}/decline")
    assert '<bdi translate="no">Bo</bdi> declined' in ann.client.get(path).text
    ann.client.post(f"{(path := challenge(ann, bo))}/decline")
    assert "was withdrawn" in bo.client.post(f"{path}/accept", follow=True).text
    assert not Race.objects.exists()


def test_two_who_challenge_each_other_get_one_race(pair):
    ann, bo = pair
    hers, his = challenge(ann, bo), challenge(bo, ann)
    bo.client.post(f"{hers}/accept")
    ann.client.post(f"{his}/accept")
    assert Race.objects.count() == 1


def test_a_challenge_is_for_its_two_players_each_in_their_part(pair, client):
    ann, bo = pair
    path, stranger = challenge(ann, bo), client_of(make.player())
    assert client.get(path).status_code == 403
    assert stranger.get(path).status_code == stranger.post(f"{path}/accept").status_code == 404
    assert ann.client.post(f"{path}/accept").status_code == 403
    assert bo.client.post(f"{path}/record").status_code == 403
    assert stranger.post(f"/friends/{bo.id}/challenge", {"variant": "steve"}).status_code == 403


def test_declining_all_refuses_new_challenges_and_closes_waiting_ones(pair):
    ann, bo = pair
    challenge(ann, bo)
    bo.client.post("/friends/privacy", {"declines_challenges": "on"})
    assert not notice(bo)
    assert "not taking challenges" in ann.client.get(f"/friends/{bo.id}").text
    assert ann.client.post(f"/friends/{bo.id}/challenge", {"variant": "steve"}).status_code == 409


def test_only_so_many_recordings_wait_for_one_friend(pair, monkeypatch):
    ann, bo = pair
    monkeypatch.setattr(challenges, "MOST_RECORDINGS", 1)
    record(ann, bo)
    assert ann.client.post(f"{challenge(ann, bo)}/record").status_code == 409


def test_a_socket_shows_its_player_online_and_hears_of_what_another_process_stores(site):
    ann, bo = befriend("Ann", "Bo")
    with Bot(site.url, issue_token(bo)).socket("/ws/v1/friends") as line:
        assert line.next() == {"type": "challenges", "version": 0, "look": False}
        eventually(lambda: presence.online_among([bo.id], timezone.now()))
        sent = challenges.offer(ann, bo, STEWART, timezone.now())
        assert line.next() == {"type": "challenges", "version": sent.version, "look": True}
    with Bot(site.url, issue_token(bo)).socket("/ws/v1/friends") as line:
        assert line.next()["look"]
    nobody = Line(site.url.replace("http", "ws") + "/ws/v1/friends")
    with nobody, pytest.raises(ConnectionClosed, match="4401"):
        nobody.next()


def test_a_recording_waits_again_if_its_friend_accepts_and_then_leaves(pair):
    ann, bo = pair
    path, game = record(ann, bo)
    make.moves(game, [parse_move(racing.SOLUTION[0])])
    with racing.committing():
        end_games([game.id], timezone.now())
    table = bo.client.post(f"{path}/accept").url
    with racing.committing():
        bo.client.post(f"{table}/leave")
    assert "Not played yet" in ann.client.get("/friends").text
    assert bo.client.post(f"{path}/accept").url not in (table, path)


@pytest.mark.parametrize("was_offered", [False, True])
def test_a_block_stops_rematches_both_ways(pair, was_offered):
    ann, bo = pair
    seat, _ = racing.quick(ann, bo)
    racing.play(seat, 4)
    race = f"/races/{seat.race_id}"
    if was_offered:
        bo.client.post(f"{race}/rematch")
    ann.client.post(f"/friends/{bo.id}/block")
    assert f"{race}/rematch" not in ann.client.get(race).text
    for player in [ann] if was_offered else pair:
        assert player.client.post(f"{race}/rematch").status_code == 403
