import pytest

from games.coach.lines import Line, follow
from games.engine.cards import RANK
from games.engine.legality import legal_moves
from games.engine.moves import FOUNDATION, WASTE, parse_move
from games.engine.rules import Match
from games.engine.steps import play, play_all
from tests import make
from tests.coach.cases import SOLUTION, TRAP
from tests.positions import ending


def moves(text):
    return [parse_move(move) for move in text.split()]


def test_a_position_off_the_line_is_not_answered_from_it():
    assert follow(play_all(TRAP, moves("t2>t1")), Line(TRAP, moves(SOLUTION))) is None


def test_a_line_that_goes_round_in_a_circle_is_left_at_its_last_exit():
    start = ending("steve", "KC QC", "KD")
    line = Line(start, moves("t1>t2 t2>t1 t1>f t1>f t2>f"))
    assert follow(start, line) == moves("t1>f t1>f t2>f")


def test_a_run_moves_without_the_card_that_has_gone_up():
    start = ending("steve", "TD QC JC", "KC", "KD QD JD")
    line = Line(start, moves("t1>t2x2 t1>f t2>f t2>f t2>f t3>f t3>f t3>f"))
    assert follow(play_all(start, moves("t1>f")), line)[:2] == moves("t1>t2 t1>f")


def test_a_line_that_needs_a_card_which_has_gone_up_is_not_followed():
    start = ending("klondike", "JD QD", "KC", "KD")
    line = Line(start, moves("t1>t2 t1>f t2>f t2>f t3>f"))
    assert follow(start, line) == line.moves
    assert follow(play_all(start, moves("t2>f")), line) is None


def with_safe_cards_up(position):
    """As automatic play leaves it: no card goes while one that could lie on it is still down."""
    while True:
        lowest = min(RANK[top] if top else 0 for top in position.foundations)
        highest_safe = 13 if position.rules.build is Match.SAME_SUIT else lowest + 1
        for move in legal_moves(position):
            pile = position.waste if move.source == WASTE else position.tableau[move.source_pile]
            stays = move.source == WASTE and position.rules.draw > 1
            if move.target == FOUNDATION and not stays and RANK[pile[-1]] <= highest_safe:
                position = play(position, move)
                break
        else:
            return position


@pytest.mark.parametrize("variant", ["steve", "stewart", "klondike", "klondike-3"])
def test_one_line_leads_to_the_win_though_cards_go_up_by_themselves(variant):
    proof = make.proof(variant)
    position, line, hints = proof.position, Line(proof.position, proof.solution), 0
    while not position.is_won:
        position = with_safe_cards_up(play(position, follow(position, line)[0]))
        hints += 1
        assert hints < len(proof.solution)
