from itertools import count

import pytest

from games.cards.building.rules import Stock
from games.cards.building.solver.beam import sweep
from games.cards.building.solver.translate import engine_moves
from games.cards.building.solver.weights import beams_for
from games.cards.engine.rules import SPIDER_4, STEVE
from games.cards.engine.shuffle import deal
from games.cards.engine.steps import play_all
from games.cards.solver.solve import solve
from games.cards.solver.verdict import Outcome
from tests.positions import BUILDING, UNDECIDED, ending

WITH_ROWS = {name: rules for name, rules in BUILDING.items() if rules.stock is Stock.ROW}


def swept(position, width=32, room=10**6, should_stop=lambda: False):
    return sweep(position, beams_for(position.rules).weights[0], width, room, should_stop)


@pytest.mark.parametrize("rules", WITH_ROWS.values(), ids=WITH_ROWS)
def test_a_narrow_beam_wins_shuffles_by_lines_that_the_engine_accepts(rules):
    deals = [deal(rules, f"beam-{number}") for number in range(6)]
    won = [(each, line) for each in deals if (line := swept(each).line)]
    assert len(won) >= 2
    assert all(play_all(each, engine_moves(rules, line)).is_won for each, line in won)


def test_a_beam_that_dropped_nothing_says_so():
    assert not swept(ending("steve", "QC KC", "KD")).narrow
    assert swept(deal(STEVE, "beam")).narrow


def test_a_beam_stops_when_its_room_is_used_or_it_is_told_to():
    polls = count(1)
    assert 2000 <= swept(UNDECIDED, room=2000).nodes < 3000
    assert swept(UNDECIDED, should_stop=lambda: next(polls) >= 3).nodes < 500


def test_beams_that_all_fail_leave_a_position_unknown_and_not_lost():
    assert solve(deal(SPIDER_4, "beam"), max_nodes=6000).result is Outcome.UNKNOWN


def test_a_bound_that_is_not_reached_changes_nothing():
    position = deal(STEVE, "beam")
    assert solve(position, max_nodes=2_000_000) == solve(position)


def test_a_deal_that_narrow_beams_miss_falls_to_a_cheap_search_before_wide_ones():
    position = deal(STEVE, "tune-37")
    assert not swept(position, width=64).line
    verdict = solve(position)
    assert verdict.result is Outcome.WON
    assert verdict.nodes < 1_000_000
