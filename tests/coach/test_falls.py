from hypothesis import given
from hypothesis import strategies as st

from games.cards.engine.moves import parse_move
from games.coach.falls import SPREAD, next_to_estimate, to_judge
from games.coach.trail import Bounds, Trail
from tests.positions import ending

LONG = Trail(
    ending("martha", "KC QD", "KS QS", "KD"), [parse_move("t1>t4"), parse_move("t4>t1")] * 150
)


def estimates(chance, bounds):
    chances = {}
    while (depth := next_to_estimate(LONG, chances, bounds)) is not None:
        chances[depth] = chance(depth)
    return chances


@given(st.integers(0, LONG.end - 1))
def test_a_fall_is_narrowed_to_its_move_in_a_few_estimates(fall):
    nothing = Bounds(None, None)
    chances = estimates(lambda depth: 0.8 if depth <= fall else 0.2, nothing)
    assert to_judge(chances, nothing) == [fall]
    assert len(chances) <= SPREAD + 6


def test_where_the_chance_is_small_a_smaller_fall_counts():
    nothing = Bounds(None, None)
    assert to_judge({0: 0.95, 1: 0.8}, nothing) == []
    assert to_judge({0: 0.2, 1: 0.05}, nothing) == [0]


def test_a_slow_decline_blames_no_move():
    nothing = Bounds(None, None)
    assert to_judge(estimates(lambda depth: 1 - depth / LONG.end, nothing), nothing) == []


def test_the_losing_move_is_judged_and_no_fall_after_it():
    bounds = Bounds(40, 41)
    assert to_judge(estimates(lambda depth: 0.8 if depth < 200 else 0, bounds), bounds) == [40]
