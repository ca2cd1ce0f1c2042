import re

import pytest
from django.utils import timezone

from games.coach import queue, searching
from games.engine.history import History
from games.engine.rules import STEVE
from games.engine.shuffle import deal
from games.play.services import log_of
from tests import make
from tests.coach.cases import HOPELESS, SOLUTION, answer, ask, assert_has, finished, play, running

pytestmark = pytest.mark.django_db


def is_hinted(game):
    game.refresh_from_db()
    return game.hinted


def test_on_the_deals_own_solution_a_hint_needs_no_search_and_marks_the_game():
    game = running("t1>t3", solution=SOLUTION)
    assert_has(ask("hint", game).json(), searching=False, result="won", move="t1>f", seq=1)
    assert is_hinted(game)
    assert not queue.waiting().exists()


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["stewart", "martha"])
def test_following_hints_wins_a_whole_game_on_one_search(variant, settings):
    settings.LIMITS = False
    game = make.game(make.proof(variant).position)
    hint = answer("hint", game)
    while not play(game, hint["move"]).won:
        hint = ask("hint", game).json()
        assert not hint["searching"]


def test_a_hint_names_no_card():
    game = running()
    for reply in ask("hint", game).json(), answer("hint", game):
        assert not re.search(r"[A2-9TJQK][CDHS]", str(reply))


def test_a_lost_position_offers_the_undos_back_to_the_last_winnable_one():
    game = running("t4>f t2>t1 t5>f undo t4>f t5>f")
    assert_has(answer("hint", game), result="lost", move=None, undos=3, exact=True)
    play(game, "undo undo undo")
    assert_has(ask("hint", game).json(), searching=False, result="won")
    assert History(game.deal.position, [move for move, _ in log_of(game)]).position.cards_up == 45


def test_a_deal_that_was_never_winnable_offers_no_way_back():
    assert_has(
        answer("hint", running("t2>f", HOPELESS)), result="lost", undos=None, lost_from_start=True
    )


@pytest.mark.parametrize(("bound", "value"), [("MOST_POSITIONS", 10), ("SECONDS", 0)])
def test_a_search_that_runs_out_is_not_sure(monkeypatch, bound, value):
    monkeypatch.setattr(searching, bound, value)
    game = make.game(deal(STEVE, "long"))
    assert_has(answer("hint", game), result="unknown", move=None, undos=None)


def test_a_hint_is_for_ones_own_running_game_and_only_where_hints_are_allowed():
    for game, asker, status in [
        (running(solution=SOLUTION), make.player(), 404),
        (running(solution=SOLUTION, allows_hints=False), None, 403),
        (finished(solution=SOLUTION), None, 409),
        (running(solution=SOLUTION, closes_at=timezone.now()), None, 409),
    ]:
        assert ask("hint", game, asker).status_code == status
        assert not is_hinted(game)


def test_a_hint_marks_the_players_other_games_of_the_same_deal():
    game = running(solution=SOLUTION)
    twin, strangers = make.game(game.deal, game.player), make.game(game.deal)
    ask("hint", game)
    assert (is_hinted(twin), is_hinted(strangers)) == (True, False)


def test_practice_gives_no_hint_for_a_deal_that_is_also_being_played_without_hints():
    game = running()
    make.game(game.deal, game.player, allows_hints=False)
    assert ask("hint", game).status_code == 409
    assert not is_hinted(game)
    assert not queue.waiting().exists()


def test_an_answer_that_was_searched_for_is_not_given_to_a_game_started_meanwhile():
    game = running()
    ask("hint", game)
    twin = make.game(game.deal, game.player)
    assert answer("hint", game)["move"]
    assert is_hinted(twin)
    make.game(game.deal, game.player, allows_hints=False)
    assert ask("hint", game).status_code == 409
