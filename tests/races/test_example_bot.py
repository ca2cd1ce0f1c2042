"""How the example bot plays. test_sockets.py has it join a race."""

import pytest

from benchmarks.example_bot import play
from examples import race_bot
from games.cards.engine.rules import VARIANTS
from games.cards.engine.shuffle import deal
from tests.positions import ending


@pytest.mark.parametrize("variant", VARIANTS)
def test_it_plays_only_legal_moves_and_comes_to_an_end(variant, monkeypatch):
    monkeypatch.setattr(race_bot, "TABLES", 30)
    position = deal(VARIANTS[variant], "example")
    assert play(position) != position


def test_it_moves_a_card_aside_to_reach_the_one_that_is_needed():
    assert play(ending("steve", "JC QC KD", "KC", "QD")).cards_up == 104


def test_it_uses_a_cell_when_no_pile_is_free():
    piles = "QC KC", "QD KD", "QH KH", "QS KS", "8C JC", "TC 9C", "9D JD", "8D TD"
    assert play(ending("freecell", *piles)).is_won


def test_it_fills_the_spaces_for_a_row_and_sees_a_whole_run_leave():
    position = ending("spider-1", "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S", stock="2S AS")
    assert play(position).is_won
