"""Practice that begins partway through a replay or a solution."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.cards.engine.moves import parse_move
from games.play.endings import end_games
from games.play.models import Game
from games.play.services import log_of
from tests import make
from tests.positions import ending

pytestmark = pytest.mark.django_db

POSITION = ending("stewart", "-KC QC", "-KD QD")
SOLUTION = "t1>f t1>f t2>f t2>f"


def finished(moves="t1>f undo t2>f t2>f t1>f t1>f", opens_in=timedelta(), **terms):
    opens_at = None if opens_in is None else timezone.now() + opens_in
    game = make.game(make.deal_of(POSITION, SOLUTION, opens_at=opens_at), **terms)
    make.moves(game, map(parse_move, moves.split()), gap_ms=61_000)
    end_games([game.id], timezone.now())
    return game


def started(response):
    return Game.objects.get(id=response.url.split("/")[-1])


@pytest.mark.parametrize(
    ("seq", "order"), [(0, (-48, 0, 0)), (2, (-49, 61_000, 1)), (4, (-50, 244_000, 4))]
)
def test_a_stranger_gets_the_moves_score_and_clock_up_to_the_chosen_move(client, seq, order):
    source = finished()
    game = started(client.post(f"/replays/{source.id}/play", {"seq": f" {seq} "}))
    assert game.player != source.player
    assert (game.kind, game.cards_known, game.hinted) == ("practice", True, False)
    assert (log_of(game), game.order, game.used_undo) == (log_of(source)[:seq], order, seq > 1)
    assert game.elapsed_ms(game.created_at) // 61_000 == seq
    assert make.moves(game, [move for move, _ in log_of(source)[seq:]]).won


def test_moves_from_a_hinted_game_or_a_solution_make_a_hinted_game(client):
    source = finished(hinted=True)
    assert started(client.post(f"/replays/{source.id}/play", {"seq": 1})).hinted
    game = started(client.post(f"/deals/{source.deal_id}/solution/play", {"seq": 3}))
    assert (game.hinted, game.cards_known, game.score) == (True, True, 51)


def test_a_solution_gives_no_moves_to_a_player_with_an_unmarked_game_of_its_deal(client):
    running = make.game(finished().deal)
    client.force_login(running.player)
    assert client.post(f"/deals/{running.deal_id}/solution/play", {"seq": 3}).status_code == 409


@pytest.mark.parametrize("opens_in", [None, timedelta(hours=1)])
def test_a_sealed_deal_opens_to_nobody_not_even_from_their_own_replay(client, opens_in):
    source = finished(opens_in=opens_in)
    assert client.post(f"/replays/{source.id}/play", {"seq": 1}).status_code == 403
    client.force_login(source.player)
    assert "Play from here" not in client.get(f"/replays/{source.id}").text
    assert client.post(f"/replays/{source.id}/play", {"seq": 1}).status_code == 409
    assert client.post(f"/deals/{source.deal_id}/solution/play", {"seq": 1}).status_code == 404
    assert Game.objects.count() == 1


def test_a_game_that_is_still_being_played_cannot_be_copied(client):
    game = make.game(POSITION)
    client.force_login(game.player)
    assert client.post(f"/replays/{game.id}/play", {"seq": 0}).status_code == 409


@pytest.mark.parametrize(
    ("seq", "cause"),
    [("", "number"), ("two", "number"), (-1, "0 to 6"), (7, "0 to 6"), (6, "nothing left")],
)
def test_a_move_that_cannot_be_played_from_is_refused_with_its_cause(client, seq, cause):
    response = client.post(f"/replays/{finished().id}/play", {"seq": seq})
    assert response.status_code in (400, 409)
    assert cause in response.text
    assert Game.objects.count() == 1
