from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.coach import queue, searching
from games.engine.moves import parse_move
from games.engine.steps import play_all
from games.engine.visibility import view
from games.solver.verdict import Result, Verdict
from tests import make
from tests.coach.cases import HOPELESS, SOLUTION, TRAP, answer, ask, assert_has, finished, running

pytestmark = pytest.mark.django_db


def after(moves, position=TRAP):
    return play_all(position, map(parse_move, moves))


def test_the_review_marks_the_losing_move_that_stood_and_shows_a_win_instead():
    game = finished("t2>t1 undo t4>f t5>f undo t2>t1 t4>f t5>f", solution=SOLUTION)
    review = answer("review", game)
    assert_has(review, result="lost", winnable_at=5, lost_at=6, losing_move=6)
    assert_has(review, moves=8, standing_moves=4, solver_moves=9)
    assert review["line"]["start"] == view(after(["t4>f"]))
    assert after(["t4>f", *review["line"]["moves"]]).is_won


def test_a_game_given_up_while_winnable_has_no_losing_move():
    review = answer("review", finished("t4>f t2>t1 undo"))
    assert_has(
        review, result="won", winnable_at=3, lost_at=None, losing_move=None, solver_moves=None
    )
    assert after(["t4>f", *review["line"]["moves"]]).is_won


def test_a_win_is_compared_with_the_solvers_even_on_a_plain_shuffle():
    review = answer("review", running(f"t2>t1 undo {SOLUTION}"))
    assert_has(review, result="won", losing_move=None, line=None, moves=11, standing_moves=9)
    assert review["solver_moves"] >= 9


def test_a_deal_that_was_never_winnable_blames_no_move():
    review = answer("review", finished("t2>f", HOPELESS))
    assert_has(review, result="lost", lost_at=0, winnable_at=None, losing_move=None, line=None)


def test_no_move_is_blamed_across_a_position_that_was_not_decided(monkeypatch):
    def solve(position, solve=searching.solve, **bounds):
        runs_out = position == after(["t4>f", "t2>t1"])
        return Verdict(Result.UNKNOWN, (), 0) if runs_out else solve(position, **bounds)

    monkeypatch.setattr(searching, "solve", solve)
    moves = "t4>f t2>t1 t4>f t5>f"
    assert_has(answer("review", finished(moves)), winnable_at=1, lost_at=3, losing_move=None)
    assert_has(answer("hint", running(moves)), result="lost", undos=3, exact=False)


def test_the_review_waits_for_the_game_to_end_and_its_deal_to_open(time_machine):
    assert ask("review", running()).status_code == 409
    game = finished("t2>t1", opens_at=timezone.now() + timedelta(hours=1))
    assert ask("review", game).status_code == 403
    assert ask("review", game, make.player()).status_code == 403
    assert "coach/review" not in page_of(game)
    time_machine.move_to(game.deal.opens_at)
    assert "coach/review" in page_of(game)
    assert answer("review", game, make.player())["losing_move"] == 1


def page_of(game):
    client = Client()
    client.force_login(game.player)
    return client.get(f"/replays/{game.id}").text


def test_a_game_is_reviewed_once_for_everybody():
    game = finished("t2>t1")
    ask("review", game)
    ask("review", game, make.player())
    assert queue.waiting().count() == 1
    assert answer("review", game) == ask("review", game, make.player()).json()


def test_the_review_of_a_deal_in_play_again_costs_the_mark_of_a_hint():
    game = finished("t2>t1")
    again = make.game(game.deal, game.player)
    assert ask("review", game).status_code == 409
    assert ask("review?as_hint=true", game).status_code == 200
    again.refresh_from_db()
    assert again.hinted


@pytest.mark.parametrize("status", [409, 429])
def test_a_review_that_is_refused_leaves_no_mark(monkeypatch, status):
    game = finished("t2>t1")
    again = make.game(game.deal, game.player)
    if status == 409:
        make.game(game.deal, game.player, allows_hints=False)
    else:
        monkeypatch.setattr(queue, "MOST_WAITING", 0)
    assert ask("review?as_hint=true", game).status_code == status
    again.refresh_from_db()
    assert not again.hinted
