import pytest

from games.cards.building.engine.legality import check
from games.cards.building.engine.moves import FOUNDATION, WASTE
from games.cards.building.rules import Match
from games.cards.engine.cards import RANK
from games.cards.engine.legality import legal_moves
from games.cards.engine.moves import parse_move
from games.cards.engine.steps import play, play_all
from games.coach.lines import Line, follow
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


def test_a_card_in_a_cell_is_not_taken_for_one_that_has_gone_up():
    start = ending("freecell", "JC KC", "QC", "KD")
    line = Line(start, moves("t1>t4 t1>f t2>f t4>f t3>f"))
    assert follow(play_all(start, moves("t3>c")), line) is None


def test_a_card_is_played_from_whichever_cell_it_went_to():
    start = ending("freecell", "QC KC", cells="KD")
    line = Line(start, moves("t1>c t1>f c2>f c1>f"))
    assert follow(play_all(start, moves("c1>f")), line) == moves("t1>c t1>f c1>f")


def test_a_plan_that_puts_a_card_back_is_not_begun_again_at_its_end():
    start = ending("freecell", "TC KC", "JC QC")
    plan = Line(start, moves("t1>c t1>f c1>t1"))
    assert follow(play_all(start, plan.moves), plan) is None


def with_safe_cards_up(position):
    """As automatic play leaves it: no card goes while one that could lie on it is still down."""
    while True:
        lowest = min(RANK[top] if top else 0 for top in position.foundations)
        highest_safe = 13 if position.rules.build is Match.SAME_SUIT else lowest + 1
        for move in legal_moves(position):
            stays = move.source == WASTE and position.rules.draw > 1
            goes = move.target == FOUNDATION and not stays
            if goes and RANK[check(position, move)[0]] <= highest_safe:
                position = play(position, move)
                break
        else:
            return position


@pytest.mark.parametrize("variant", ["steve", "stewart", "klondike", "klondike-3", "freecell"])
def test_one_line_leads_to_the_win_though_cards_go_up_by_themselves(variant):
    proof = make.proof(variant)
    position, line, hints = proof.position, Line(proof.position, proof.solution), 0
    while not position.is_won:
        position = with_safe_cards_up(play(position, follow(position, line)[0]))
        hints += 1
        assert hints < len(proof.solution)


def test_a_line_of_spider_is_followed_through_rows_and_runs_that_leave():
    start = ending("spider-1", "KS QS", "-JS 9S", "TS", stock="8S 7S 6S 5S 4S 3S 2S AS")
    joins = "t8>t7 t7>t6x2 t6>t5x3 t5>t4x4 t4>t3x5 t3>t2x6 t2>t1x7"
    line = Line(start, moves(f"t2>t3 t2>t1 t3>t1x2 deal {joins}"))
    for made in range(len(line.moves)):
        assert follow(play_all(start, line.moves[:made]), line) == line.moves[made:]
    assert play_all(start, line.moves).is_won
