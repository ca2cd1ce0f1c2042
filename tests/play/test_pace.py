from datetime import timedelta
from math import ceil

import pytest

from games.cards.engine.moves import parse_move
from games.play.messages import Play
from games.play.playthrough import Playthrough
from games.play.referee import Referee
from tests import dailies, make
from tests.positions import ending

pytestmark = pytest.mark.django_db

LAST_CARDS = ending("stewart", "KD", "QD")
TO_AND_FRO = [parse_move("t2>t1"), parse_move("undo")]


def answer(referee, playthrough, seq, seconds):
    at = (playthrough.game.opens_at + timedelta(seconds=seconds)).timestamp()
    said = referee.judge(playthrough, Play(seq, TO_AND_FRO[1 - seq % 2], at))
    return said.get("reason", said["type"])


def test_a_burst_of_200_passes_and_the_rest_wait_their_turn():
    playthrough, referee = Playthrough(make.game(LAST_CARDS)), Referee()
    assert {answer(referee, playthrough, seq, 1) for seq in range(1, 201)} == {"ack"}
    assert answer(referee, playthrough, 201, 1) == "too_fast"
    assert (
        answer(referee, playthrough, 202, 2) == "too_fast"
    )  # Not `stale`, which would roll it back.
    resent = [answer(referee, playthrough, seq, 2.01) for seq in range(201, 233)]
    assert resent == ["ack"] * 30 + ["too_fast"] * 2


def test_reconnecting_does_not_refill_the_burst():
    game = make.moves(make.game(LAST_CARDS), TO_AND_FRO * 100, gap_ms=0)
    assert answer(Referee(), Playthrough(game), 201, 0.001) == "too_fast"


def test_with_limits_off_no_move_is_too_fast(settings):
    settings.LIMITS = False
    playthrough, referee = Playthrough(make.game(LAST_CARDS)), Referee()
    assert {answer(referee, playthrough, seq, 1) for seq in range(1, 500)} == {"ack"}


@pytest.mark.parametrize(("gap_ms", "held"), [(1777, True), (1778, False)])
def test_a_win_is_held_below_five_seconds_and_a_third_for_each_move_by_hand(gap_ms, held):
    moves = map(parse_move, ["t2>t1", "t1>f", "t1>f"])
    assert make.moves(make.game(LAST_CARDS), moves, gap_ms).held is held


@pytest.mark.parametrize(("gap_ms", "held"), [(1999, True), (2000, False)])
def test_in_spider_every_move_is_by_hand(gap_ms, held):
    deal = dailies.short_deal("spider-1")
    assert make.moves(make.game(deal), deal.moves, gap_ms).held is held


@pytest.mark.parametrize(
    ("position", "moves", "line_ms"),
    [
        (ending("freecell", "QC KC"), "t1>c t1>f c1>f", 5334),
        (ending("spider-1", "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S", "AS 2S"), "t2>t1 t2>t1", 5668),
    ],
)
def test_a_move_to_a_cell_or_one_that_sends_off_a_run_is_by_hand(position, moves, line_ms):
    moves = list(map(parse_move, moves.split()))
    gap_ms = ceil(line_ms / len(moves))
    games = [make.moves(make.game(position), moves, gap) for gap in (gap_ms - 1, gap_ms)]
    assert [(game.won, game.held) for game in games] == [(True, True), (True, False)]
