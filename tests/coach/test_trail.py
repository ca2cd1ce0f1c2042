from hypothesis import given
from hypothesis import strategies as st

from games.cards.solver.verdict import Outcome
from games.coach.searching import MOST_SEARCHES
from games.coach.trail import Bounds, next_depth
from games.play.pace import MAX_MOVES


def hunt(end, first_lost, undecided=range(0)):
    verdicts = {}
    while (depth := next_depth(verdicts, end)) is not None:
        assert 0 <= depth <= end
        assert depth not in verdicts
        truth = Outcome.LOST if depth >= first_lost else Outcome.WON
        verdicts[depth] = Outcome.UNKNOWN if depth in undecided else truth
    return verdicts


@given(st.integers(0, MAX_MOVES), st.integers(0, MAX_MOVES))
def test_halving_finds_the_turning_point_within_the_searches_allowed(one, other):
    first_lost, end = sorted((one, other))
    verdicts = hunt(end, first_lost)
    assert Bounds.of(verdicts) == (first_lost - 1 if first_lost else None, first_lost)
    assert len(verdicts) <= MOST_SEARCHES


@given(st.lists(st.integers(1, 300), min_size=4, max_size=4))
def test_undecided_positions_leave_a_gap_no_wider_than_they_are(depths):
    first, first_lost, stop, end = sorted(depths)
    assert Bounds.of(hunt(end, first_lost, range(first, stop))) == (first - 1, stop)


def test_with_the_end_undecided_the_last_winnable_position_is_still_found():
    assert Bounds.of(hunt(100, 60, range(40, 101))) == (39, None)
