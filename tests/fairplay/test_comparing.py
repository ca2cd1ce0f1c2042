from itertools import islice

import pytest

from games.cards.computer.grade import grade
from games.cards.computer.player import play
from games.cards.computer.prove import blind_win, prove_fair
from games.cards.computer.sight import guess
from games.cards.engine.history import History
from games.cards.engine.moves import DEAL, parse_move
from games.cards.engine.rules import FREECELL, KLONDIKE, SPIDER_1, STEVE, STEWART
from games.cards.engine.shuffle import deal
from games.cards.engine.steps import play_all
from games.cards.engine.visibility import HIDDEN, view
from games.cards.solver.solve import solve
from games.cards.solver.verdict import Difficulty
from games.fairplay import examining
from games.fairplay.comparing import compare, like_deals, opening_of
from games.fairplay.examining import examine_a_game
from games.fairplay.models import Examination, Suspect
from tests import make
from tests.fairplay.cases import TELLING, examined
from tests.positions import ending

FOUR_HIDDEN = ending("stewart", "-KC QC", "-KD QD", "-KH QH", "-KS QS")


def moves(text):
    return [parse_move(each) for each in text.split()]


def test_the_opening_ends_before_the_card_that_its_last_move_turns_up_is_seen():
    opening = opening_of(FOUR_HIDDEN, moves("t1>f t2>f t3>f t4>f"))
    assert opening.moves == moves("t1>f t2>f t3>f")
    assert [pile[0] for pile in opening.seen.tableau[:4]] == ["-KC", "-KD", HIDDEN, HIDDEN]


def test_cards_seen_before_an_undo_count_as_visible():
    opening = opening_of(FOUR_HIDDEN, moves("t1>f undo t2>f undo t1>f t3>f"))
    assert opening.moves == moves("t1>f t3>f")
    assert [pile[0] for pile in opening.seen.tableau[:4]] == ["-KC", "-KD", HIDDEN, HIDDEN]


def test_a_game_that_stops_early_shows_nothing():
    assert compare(FOUR_HIDDEN, moves("t1>f t2>f"), 0) is None


def test_a_game_with_nothing_hidden_shows_nothing_even_if_it_is_the_solvers():
    start = deal(FREECELL, "1")
    assert compare(start, solve(start).moves, 0) is None


def test_rows_to_come_are_hidden_cards_but_klondikes_stock_is_not():
    assert len(opening_of(deal(STEVE, "1"), [DEAL] * 9).moves) == 5
    assert len(opening_of(deal(SPIDER_1, "1"), [DEAL] * 5).moves) == 5
    assert opening_of(deal(KLONDIKE, "1"), [DEAL] * 30) is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "wanted"), [(STEWART, Difficulty.EASY), (KLONDIKE, Difficulty.MEDIUM)]
)
def test_a_guess_looks_the_same_to_the_player_and_could_have_been_offered(rules, wanted):
    start = prove_fair(rules, "fair-play-test", [wanted]).position
    opening = opening_of(start, blind_win(start))
    guesses = list(islice(like_deals(opening.seen, wanted, 0), 3))
    assert len({start, *guesses}) == 4
    for other in guesses:
        assert grade(other) == wanted
        assert play_all(other, blind_win(other)).is_won
        true, guessed = History(start), History(other)
        for move in opening.moves:
            assert view(true.position) == view(guessed.position)
            true.play(move)
            guessed.play(move)
    plain = [guess(opening.seen, seed) for seed in range(20)]
    assert any(grade(each) != wanted for each in plain)


@pytest.mark.slow
@pytest.mark.sqlite
def test_the_worker_lists_a_script_fed_by_the_solver_and_not_its_blind_rival(db, monkeypatch):
    monkeypatch.setattr(examining, "crc32", lambda game_id: 1)  # Ids are random.
    start, script, blind = prove_fair(STEWART, "fair-play-1").position, make.player(), make.player()
    for player, line in (script, solve(start).moves), (blind, play(start, 5).moves):
        examined(player, TELLING, TELLING)
        Examination.objects.create(game=make.moves(make.game(start, player), line))
    assert [examine_a_game() for _ in range(3)] == [True, True, False]
    assert [suspect.player for suspect in Suspect.objects.all()] == [script]
    assert Examination.objects.filter(game__player=blind, found__isnull=False).count() == 3
