import pytest

from games.cards.engine.goals import score_of
from games.cards.engine.legality import IllegalMove
from games.cards.engine.moves import DEAL, parse_move
from games.cards.engine.notation import BadPosition
from games.cards.engine.steps import make, play, take_back
from games.cards.engine.visibility import cards_shown
from tests.positions import ending


def run(suit, ranks="KQJT98765432A"):
    return " ".join(rank + suit for rank in ranks)


def test_a_whole_run_leaves_with_the_move_and_turns_up_the_card_under_it():
    position = ending("spider-2", "-AH " + run("S", "KQJT98765432"), "AS", run("H", "KQJT98765432"))
    after, step = make(position, parse_move("t2>t1"))
    assert after.tableau[:2] == (("AH",), ())
    assert after.foundations[6:] == ("KS", None)
    assert list(cards_shown(position, step)) == ["AH"]
    assert take_back(after, step) == position


def test_a_row_sends_off_the_runs_that_it_completes_from_the_left():
    piles = run("S", "KQJT98765432"), run("H", "KQJT98765432"), *run("C", "KQJT9876").split()
    position = ending("spider-4", *piles, stock="AS AH " + run("C", "5432A"))
    after, step = make(position, DEAL)
    assert after.foundations[5:] == ("KS", "KH", None)
    assert take_back(after, step) == position


def test_a_run_of_two_suits_stays():
    position = ending("spider-2", run("S", "KQJT98765432"), "AH", run("H", "KQJT98765432"), "AS")
    assert len(play(position, parse_move("t2>t1")).tableau[0]) == 13


def test_no_card_goes_to_a_foundation_by_hand():
    with pytest.raises(IllegalMove, match="whole run"):
        play(ending("spider-1", run("S", "KQJT98765432"), "AS"), parse_move("t2>f"))


def test_a_space_stops_a_row_unless_there_are_too_few_cards_to_fill_the_piles():
    with pytest.raises(IllegalMove, match="Every pile needs a card"):
        play(ending("spider-1", run("S", "KQJT987654"), stock="AS 2S 3S"), DEAL)
    assert not play(ending("spider-1", run("S", "KQJT98765"), stock="AS 2S 3S 4S"), DEAL).stock


def test_the_score_counts_runs_that_left_and_face_up_pairs_in_suit():
    position = ending("spider-1", "-KS QS JS TS", "8S 9S", stock=run("S", "765432A"))
    assert score_of(position) == 7 * 13 + 2


def test_a_position_that_still_holds_a_whole_run_is_refused():
    with pytest.raises(BadPosition, match="would have left"):
        ending("spider-1", run("S"))
