from random import Random

import pytest

from games.cards.clearing import solver
from games.cards.clearing.position import deal
from games.cards.clearing.rules import GAMES, PYRAMID
from games.cards.engine.cards import DECK, RANK
from games.cards.engine.legality import legal_moves
from games.cards.engine.steps import play
from games.cards.solver.solve import solve
from games.cards.solver.verdict import Outcome
from tests.positions import laid_out


def is_winnable(start):
    """By trying every legal move."""
    seen, waiting = set(), [start]
    while waiting:
        position = waiting.pop()
        if position.is_won:
            return True
        waste = position.waste if start.rules.pairs else position.waste[-1:]
        if (key := (position.layout, position.stock, waste, position.redeals)) not in seen:
            seen.add(key)
            waiting += (play(position, move) for move in legal_moves(position))
    return False


def small_ending(rules, random):
    """Where cards pair, it has few ranks, so that there is much to choose from."""
    low = random.randint(1, 5)
    ranks = {low, low + 1, 12 - low, 13 - low, 13} if rules.pairs else range(1, 14)
    cards = [card for card in DECK if RANK[card] in ranks]
    random.shuffle(cards)

    def take(count):
        return " ".join(cards.pop() for _ in range(count))

    rows = map(take, (1, 2, 3, 4) if rules.pairs else (3, 6))
    position = laid_out(
        rules.id, *rows, stock=take(random.randint(0, 7 if rules.pairs else 20)), waste=take(3)
    )
    return position._replace(redeals=random.randint(0, rules.redeals))


@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.id)
def test_the_verdict_is_that_of_a_search_that_leaves_nothing_out(rules):
    random = Random(rules.id)
    endings = [small_ending(rules, random) for _ in range(120)]
    expected = [Outcome.WON if is_winnable(each) else Outcome.LOST for each in endings]
    assert [solve(each).result for each in endings] == expected
    assert 12 < expected.count(Outcome.WON) < 108


def test_a_pair_of_stock_and_waste_is_taken_to_reach_the_card_under_it():
    position = laid_out("pyramid", "5C", stock="KS 9D", waste="8H KD 4S")._replace(redeals=0)
    assert " ".join(map(str, solve(position).moves)) == "s s+w w p1+w"


def test_a_search_that_is_cut_short_proves_nothing(monkeypatch):
    deals = (deal(PYRAMID, f"long-{number}") for number in range(100))
    lost = next(each for each in deals if (found := solve(each)).nodes > 500 and not found.moves)
    assert solve(lost, max_nodes=100).result is Outcome.UNKNOWN
    monkeypatch.setattr(solver, "STEPS_BETWEEN_POLLS", 10)
    assert solve(lost, should_stop=lambda: True).result is Outcome.UNKNOWN
    assert solve(lost).result is Outcome.LOST
