"""No pruning rule may change a verdict, and above all none may cause a false `lost`."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from games.cards.building.engine.legality import can_deal
from games.cards.building.engine.moves import CELL, FOUNDATION, TABLEAU, WASTE
from games.cards.building.rules import Stock
from games.cards.engine.moves import DEAL
from games.cards.engine.rules import FREECELL, SPIDER_2, STEVE, STEWART, STEWART_BURIED
from games.cards.engine.shuffle import deal
from games.cards.engine.steps import play
from games.cards.solver.solve import solve
from games.cards.solver.verdict import Outcome
from tests.positions import BUILDING
from tests.solver.plain import explore
from tests.solver.small import small_position


def games(condition=lambda rules: True):
    chosen = {name: rules for name, rules in BUILDING.items() if condition(rules)}
    return pytest.mark.parametrize("rules", chosen.values(), ids=chosen)


def small_positions(rules, count):
    random = Random(rules.id)
    return (small_position(rules, random) for _ in range(count))


def plain(position, allowed=lambda move: True):
    return explore(position, lambda seen: seen > 400, allowed)[0]


def agreed(positions):
    """Checks the solver on each position that the plain search decides, and yields those."""
    for position in positions:
        if (expected := plain(position)) is not Outcome.UNKNOWN:
            assert solve(position).result is expected, position
            yield position, expected


def needing(kind, positions):
    """The positions that are won, but lost without this kind of move."""
    for position, result in agreed(positions):
        if result is Outcome.WON and plain(position, lambda move: not kind(move)) is Outcome.LOST:
            yield position


@games()
def test_verdicts_equal_those_of_a_plain_search(rules):
    results = [result for _, result in agreed(small_positions(rules, 120))]
    assert results.count(Outcome.WON) >= 20
    # With any suit coming back from the foundations, few losses of Steve are small enough.
    assert results.count(Outcome.LOST) >= 8 or rules is STEVE


def test_small_losses_of_steve_are_lost_to_a_plain_search():
    positions = small_positions(STEVE, 3000)
    losses = (each for each in positions if solve(each, max_nodes=6).result is Outcome.LOST)
    assert len(list(islice(agreed(losses), 10))) == 10


def test_steve_without_taking_back_gets_the_verdicts_of_a_plain_search():
    """This reaches the larger losses, where the rule for safe cards of any suit is at stake."""
    positions = small_positions(replace(STEVE, take_back=False), 120)
    assert [result for _, result in agreed(positions)].count(Outcome.LOST) >= 20


@games(lambda rules: rules.take_back)
def test_wins_that_need_a_card_back_from_a_foundation_are_found(rules):
    def is_lost_without(position):
        one_way = position._replace(rules=replace(position.rules, take_back=False))
        return solve(one_way, max_nodes=400).result is Outcome.LOST

    suspects = filter(is_lost_without, small_positions(rules, 3000))
    assert len(list(islice(needing(lambda move: move.source == FOUNDATION, suspects), 3))) == 3


@games(lambda rules: rules.stock is Stock.ROW)
def test_wins_that_need_a_row_held_back_are_found(rules):
    def is_lost_by_dealing_at_once(position):
        while can_deal(position):
            position = play(position, DEAL)
        return plain(position) is Outcome.LOST

    suspects = filter(is_lost_by_dealing_at_once, small_positions(rules, 3000))
    wins = (position for position, result in agreed(suspects) if result is Outcome.WON)
    assert len(list(islice(wins, 5))) == 5


@games(lambda rules: rules.stock is Stock.WASTE)
def test_wins_that_need_the_waste_played_to_the_tableau_are_found(rules):
    def builds_from_the_waste(move):
        return move.source == WASTE and move.target != FOUNDATION

    assert len(list(islice(needing(builds_from_the_waste, small_positions(rules, 3000)), 5))) == 5


@pytest.mark.parametrize(
    "kind",
    [lambda move: move.target == CELL, lambda move: (move.source, move.target) == (CELL, TABLEAU)],
    ids=["to a cell", "from a cell to a pile"],
)
def test_wins_that_need_a_cell_are_found(kind):
    assert len(list(islice(needing(kind, small_positions(FREECELL, 3000)), 5))) == 5


def test_losses_that_come_of_a_refused_row_are_lost():
    def is_won_if_rows_were_never_refused(position):
        lenient = position._replace(rules=replace(position.rules, spaces_stop_rows=False))
        return solve(lenient, max_nodes=400).result is Outcome.WON

    suspects = filter(is_won_if_rows_were_never_refused, small_positions(SPIDER_2, 3000))
    losses = (position for position, result in agreed(suspects) if result is Outcome.LOST)
    assert len(list(islice(losses, 3))) == 3


@pytest.mark.parametrize("rules", [STEWART, STEWART_BURIED], ids=lambda rules: rules.id)
def test_whole_stewart_deals_get_the_verdict_of_a_plain_search(rules):
    assert len(list(agreed(deal(rules, str(seed)) for seed in range(60)))) >= 30
