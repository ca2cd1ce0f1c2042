from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from games.cards.computer.advice import Choice
from games.cards.engine.moves import parse_move
from games.cards.engine.steps import play_all
from games.cards.engine.visibility import view
from games.cards.solver.verdict import Outcome, Verdict
from games.coach import judging, queue, searching
from games.coach.models import Inquiry, Mistake
from games.deals.models import Deal
from tests import make
from tests.coach.cases import (
    HOPELESS,
    SOLUTION,
    TOSS_UP,
    TRAP,
    answer,
    ask,
    assert_has,
    finished,
    running,
    work,
)
from tests.positions import ending
from tests.puzzles.cases import CELLS_FULL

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
        return Verdict(Outcome.UNKNOWN, (), 0) if runs_out else solve(position, **bounds)

    monkeypatch.setattr(searching, "solve", solve)
    moves = "t4>f t2>t1 t4>f t5>f"
    assert_has(answer("review", finished(moves)), winnable_at=1, lost_at=3, losing_move=None)
    assert_has(answer("hint", running(moves)), result="lost", undos=3, exact=False)


def test_a_move_that_buries_a_card_in_plain_sight_is_a_mistake():
    game = finished("t4>f t2>t1", ending("stewart", "TC QC", "JC", "KC", "-KD QD", "-KH QH"))
    (point,) = answer("review", game)["turning_points"]
    assert_has(point, seq=2, kind="mistake", reason="It buries the 10♣.", after=0)
    assert [(found.game, found.seq) for found in Mistake.objects.all()] == [(game, 2)]


def test_a_losing_move_that_looked_like_the_winning_one_is_bad_luck():
    review = answer("review", finished("t1>t2", TOSS_UP))
    assert review["losing_move"] == 1
    (point,) = review["turning_points"]
    assert_has(point, seq=1, kind="luck", better=None, advice=None)
    assert not Mistake.objects.exists()


def test_the_same_move_is_a_mistake_once_an_undo_has_shown_the_card():
    review = answer("review", finished("t3>t4 t2>t3 undo undo t1>t2", TOSS_UP))
    (point,) = review["turning_points"]
    assert_has(point, seq=5, kind="mistake", better="t3>t4")
    assert point["advice"] == "Better was the J♦ on the Q♦. It turns up a card."


def test_with_every_card_in_view_the_chances_are_the_proofs(monkeypatch):
    monkeypatch.setattr(judging, "chance", None)
    review = answer("review", finished("t3>t1 t7>t1", CELLS_FULL[0]))
    assert_has(review, result="won", turning_points=[])
    assert {each["chance"] for each in review["chances"]} == {1}

    review = answer("review", finished(CELLS_FULL[1], CELLS_FULL[0]))
    (point,) = review["turning_points"]
    assert_has(point, seq=1, kind="mistake", before=1, after=0)
    assert review["line"]["start"]["cells"] == ["9C", "TH", "JS", "5C"]


def test_the_chances_follow_the_moves_that_stood_to_the_win():
    chances = answer("review", running(f"t2>t1 undo {SOLUTION}"))["chances"]
    assert [each["seq"] for each in chances] == [0, *range(3, 12)]
    assert chances[-1]["chance"] == 1


@pytest.mark.parametrize(("best", "kind"), [(0.9, "mistake"), (0.35, "luck")])
def test_a_fall_is_judged_where_the_solver_proves_nothing(monkeypatch, best, kind):
    """The estimates are given here, so that the test does not rest on the computer's strength."""

    def choices(sight, among=None):
        move = parse_move("t1>t3")
        return [Choice(among[0], 0.3) if among else Choice((move,), best)]

    monkeypatch.setattr(searching, "solve", lambda *_, **__: Verdict(Outcome.UNKNOWN, (), 0))
    monkeypatch.setattr(judging, "chance", lambda sight: 0.9 if sight.now.stock else 0.1)
    monkeypatch.setattr(judging, "choices", choices)
    position = ending("steve", "KC QC", "KD", stock="JC TC")
    review = answer("review", finished("t1>t2 t2>t1 deal t2>f", position))
    assert_has(review, result="unknown", losing_move=None)
    (point,) = review["turning_points"]
    assert_has(point, seq=3, kind=kind, before=0.9, after=0.1)


def test_a_review_stored_before_moves_were_judged_keeps_its_proofs_and_is_completed():
    game = finished("t1>t2", TOSS_UP)
    whole = answer("review", game)
    proved = {name: whole[name] for name in whole.keys() - {"chances", "turning_points"}}
    Inquiry.objects.update(answer=proved, chances={}, judgements={})
    import_module("games.coach.migrations.0003_reopen_unjudged_reviews").reopen(apps, None)
    unjudged = {"searching": True, "chances": [], "turning_points": None}
    assert ask("review", game).json() == proved | unjudged
    work()
    assert ask("review", game).json() == whole


def test_the_review_waits_for_the_game_to_end_and_its_race_to_finish():
    assert ask("review", running()).status_code == 409
    game = finished("t2>t1")
    Deal.objects.update(opens_at=None)
    assert ask("review", game).status_code == 403
    assert "coach/review" not in page_of(game)


def test_an_unclosed_daily_is_reviewed_for_its_own_player_alone_and_with_no_move(time_machine):
    position = ending("stewart", "TC QC", "JC", "KC")
    game = finished("t2>t1", position, opens_at=timezone.now() + timedelta(hours=1))
    review = answer("review", game)
    assert_has(review, losing_move=1, line=None)
    assert_has(review["turning_points"][0], kind="mistake", better=None, advice=None)
    assert "t1>t3" not in str(review)
    assert "coach/review" in page_of(game)
    assert ask("review", game, make.player()).status_code == 403
    assert not Mistake.on_open_deals(timezone.now()).exists()

    make.game(game.deal, game.player, allows_hints=False, cards_known=True)
    assert ask("review", game).json() == review
    make.game(game.deal, game.player, allows_hints=False)
    assert ask("review", game).status_code == 403

    time_machine.move_to(game.deal.opens_at)
    review = ask("review", game, make.player()).json()
    assert review["line"]["moves"][0] == review["turning_points"][0]["better"] == "t1>t3"
    assert Mistake.on_open_deals(timezone.now()).exists()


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
