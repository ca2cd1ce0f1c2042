"""A thorough search of Klondike drops positions, and none of them may be one that can be won."""

from collections import Counter
from random import Random

import pytest

from games.cards.building.solver import attempts
from games.cards.building.solver.search import FULL, LOST, WON
from games.cards.building.solver.weights import weights_for
from games.cards.engine.legality import legal_moves
from games.cards.engine.rules import KLONDIKE, KLONDIKE_3
from games.cards.engine.shuffle import deal
from games.cards.engine.steps import play
from games.cards.solver.verdict import Outcome
from tests.solver.plain import explore
from tests.solver.small import small_position

pytestmark = pytest.mark.parametrize("rules", [KLONDIKE, KLONDIKE_3], ids=lambda rules: rules.id)


@pytest.fixture
def search(monkeypatch):
    def search(position, thorough):
        monkeypatch.setattr(attempts, "THOROUGH_ABOVE", 0 if thorough else attempts.MOST_ROOM)
        return attempts.attempt(position, weights_for(position.rules), 20_000, lambda: False)

    return search


def test_a_thorough_search_gets_the_verdicts_of_a_plain_search(rules, search):
    random, pruned = Random(rules.id), Counter()
    for position in (small_position(rules, random) for _ in range(1500)):
        thorough = search(position, thorough=True)
        if thorough.nodes < search(position, thorough=False).nodes:
            expected = explore(position, lambda seen: seen > 400)[0]
            pruned[expected] += 1
            if expected is not Outcome.UNKNOWN:
                assert thorough.outcome == (WON if expected is Outcome.WON else LOST), position
    assert min(pruned[Outcome.WON], pruned[Outcome.LOST]) >= 10


def test_on_whole_deals_it_finds_the_same_line_or_loss_after_fewer_positions(rules, search):
    random, pruned = Random(rules.id), Counter()
    for number in range(150):
        position = deal(rules, f"dead-end-{number}")
        for _ in range(random.randrange(40)):  # Aimless play loses many more.
            position = play(position, random.choice(list(legal_moves(position))))
        usual, thorough = search(position, thorough=False), search(position, thorough=True)
        if usual.outcome != FULL:
            assert (thorough.outcome, thorough.line) == (usual.outcome, usual.line), position
            pruned[usual.outcome] += thorough.nodes < usual.nodes
    assert min(pruned[WON], pruned[LOST]) >= 3
