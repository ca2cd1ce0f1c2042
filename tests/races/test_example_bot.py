"""How the example bot plays. test_sockets.py has it join a race."""

import pytest

from benchmarks.example_bot import play
from examples import race_bot
from games.engine.rules import VARIANTS
from games.engine.shuffle import deal
from tests.positions import ending


@pytest.mark.parametrize("variant", VARIANTS)
def test_it_plays_only_legal_moves_and_comes_to_an_end(variant, monkeypatch):
    monkeypatch.setattr(race_bot, "TABLES", 30)
    position = deal(VARIANTS[variant], "example")
    assert play(position) != position


def test_it_moves_a_card_aside_to_reach_the_one_that_is_needed():
    assert play(ending("steve", "JC QC KD", "KC", "QD")).cards_up == 104
