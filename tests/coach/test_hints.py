from datetime import timedelta

import pytest
from django.utils import timezone, translation

from games.cards.computer.player import Player
from games.cards.engine.history import History
from games.cards.engine.legality import legal_moves
from games.cards.engine.moves import parse_move
from games.cards.engine.rules import CARLTON, FREECELL, STEVE
from games.cards.engine.shuffle import deal
from games.coach import queue, searching
from games.coach.advising import advise_once
from games.coach.services import ask_for_hint
from games.play.services import log_of
from tests import make
from tests.coach.cases import (
    HOPELESS,
    SOLUTION,
    TOSS_UP,
    answer,
    ask,
    assert_has,
    finished,
    play,
    running,
    work,
)
from tests.positions import ending, partway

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
@pytest.mark.parametrize("variant", ["stewart", "martha", "freecell", "spider-1"])
def test_following_hints_wins_a_whole_game_on_one_search(variant, settings):
    settings.LIMITS = False
    game = make.game(make.proof(variant).position)
    hint = answer("hint", game)
    while not play(game, hint["move"]).won:
        hint = ask("hint", game).json()
        assert not hint["searching"]


def test_a_hint_says_why_and_names_no_hidden_card():
    game = running()
    hint = answer("hint", game)
    assert_has(hint, move="t1>t3", reason="It turns up a card.", rests_on_hidden=False)


def test_a_hint_says_when_the_visible_cards_do_not_single_its_move_out():
    solution = "t3>t4 t2>t3 t2>f t1>f t1>f t4>f t4>f t4>f t3>f t3>f"
    game = running("", TOSS_UP, solution)
    assert_has(ask("hint", game).json(), move="t3>t4", rests_on_hidden=True)
    assert_has(ask("hint", play(game, "t3>t4 t2>t3")).json(), move="t2>f", rests_on_hidden=False)
    assert_has(answer("hint", running("t2>t1")), result="lost", rests_on_hidden=True)


def test_a_card_that_was_seen_before_an_undo_is_not_hidden():
    position = ending("stewart", "-TC QC", "JC", "KC", "KD")
    assert answer("hint", running("t2>t1", position))["rests_on_hidden"]
    assert not answer("hint", running("t1>t3 undo t2>t1", position))["rests_on_hidden"]
    reason = answer("hint", running("t1>t3 undo", position))["reason"]
    assert reason.endswith("Playing the J♣ on the Q♣ would bury the 10♣.")


def test_a_stored_reason_is_worded_in_each_readers_language():
    game = running("t1>t3 undo", ending("stewart", "-TC QC", "JC", "KC", "KD"))
    assert answer("hint", game)["reason"].startswith("It turns up a card.")
    with translation.override("es"):
        reason = ask_for_hint(game.player, game.id, timezone.now()).reason
    assert reason == "Destapa una carta. Jugar la J♣ sobre la Q♣ enterraría el 10♣."


def test_the_best_visible_move_comes_before_any_search_and_a_proof_confirms_it():
    game = running("", ending("stewart", "KC", "KD", "KH", "KS"))
    assert_has(ask("hint", game).json(), searching=True, unproved_move=None)
    advise_once()
    first = ask("hint", game).json()
    assert_has(first, searching=True, result="unknown", move=None)
    assert first["reason"].startswith("It puts up the K")
    assert_has(answer("hint", game), move=first["unproved_move"], unproved_move=None)


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_proof_replaces_a_visible_move_that_loses_and_says_why_it_differs(monkeypatch, mirrored):
    monkeypatch.setattr(Player, "plan", lambda *_: [parse_move("t1>t2")])
    position = ending("stewart", "-KD JC", "-KC QC", "-TC JD", "-TD QD") if mirrored else TOSS_UP
    hint = answer("hint", running("", position))
    assert_has(hint, move="t1>t2" if mirrored else "t3>t4", rests_on_hidden=not mirrored)


@pytest.mark.parametrize("rules", [CARLTON, FREECELL], ids=lambda rules: rules.id)
def test_unproved_hints_follow_one_plan_and_so_do_not_go_round_in_circles(rules, settings):
    settings.LIMITS = False
    game, plans, positions = make.game(deal(rules, "circles")), 0, History(deal(rules, "circles"))
    seen = {positions.position}
    for _ in range(30):
        ask("hint", game)
        plans += advise_once()
        move = ask("hint", game).json()["unproved_move"]
        play(game, move)
        positions.play(parse_move(move))
        seen.add(positions.position)
    assert len(seen) == 31
    assert plans < 20


def test_unproved_hints_fill_spiders_spaces_and_then_deal(settings):
    settings.LIMITS = False
    piles = ["KS QS JS TS"] * 4 + ["KS"] * 4
    game, hints = make.game(partway("spider-1", *piles)), []
    for _ in range(3):
        ask("hint", game)
        advise_once()
        hints.append(ask("hint", game).json())
        play(game, hints[-1]["unproved_move"])
    assert hints[0]["reason"] == "It fills an empty pile, so that a row can be dealt."
    assert hints[2]["unproved_move"] == "deal"


def test_a_position_that_the_computer_fails_on_holds_up_no_other_hint(monkeypatch):
    ask("hint", running())
    monkeypatch.setattr(Player, "plan", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        advise_once()
    assert not advise_once()


def test_a_daily_that_has_not_closed_gives_no_hint(time_machine):
    game = running(solution=SOLUTION)
    game.deal.opens_at += timedelta(hours=1)
    game.deal.save()
    assert ask("hint", game).status_code == 403
    time_machine.move_to(game.deal.opens_at)
    assert ask("hint", game).json()["move"] == "t1>t3"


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
def test_a_search_that_runs_out_leaves_the_unproved_move(monkeypatch, bound, value):
    monkeypatch.setattr(searching, bound, value)
    game = make.game(deal(STEVE, "long"))
    hint = answer("hint", game)
    assert_has(hint, result="unknown", move=None, undos=None, rests_on_hidden=False)
    assert parse_move(hint["unproved_move"]) in legal_moves(game.deal.position)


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


@pytest.mark.django_db(transaction=True)
def test_the_socket_sends_each_answer_unasked_and_a_late_question_marks_nothing(bot):
    game = running("t2>t1")
    with bot(game.player).join(game.id) as line:
        line.send(type="hint", seq=0)
        assert "moved on" in line.next("hint")["detail"]
        game.refresh_from_db()
        assert not game.hinted
        line.send(type="hint", seq=1)
        assert line.next("hint")["searching"]
        work()
        assert_has(line.next("hint", searching=False), result="lost", undos=1)
