from itertools import product
from math import prod
from statistics import fmean

import pytest

from games.fairplay.odds import LISTED_AT, MISS, Comparison, highest_odds
from tests.fairplay.cases import TELLING


@pytest.mark.parametrize("guesses", range(5))
def test_a_factor_averages_at_most_one_when_any_of_the_deals_may_be_the_true_one(guesses):
    for scores in product([2, 8, 9, 10], repeat=guesses + 1):
        turns = [[*scores[at:], *scores[:at]] for at in range(len(scores))]
        assert fmean(Comparison(10, true, rest).factor for true, *rest in turns) <= 1 + 1e-9


def test_the_true_cards_count_by_how_few_guesses_fit_as_well():
    assert Comparison(10, 10, [10, 10, 10]).factor == pytest.approx(1)
    assert Comparison(10, 10, [10, 9, 9]).factor == pytest.approx(1.95)
    assert Comparison(10, 9, [8, 8, 10]).factor == MISS


def test_the_boldest_honest_player_is_listed_less_than_once_in_a_thousand():
    """Exactly, over every run of twelve games that are each the best possible or a miss."""
    chances = {TELLING.factor: 1 / 17, MISS: 16 / 17}
    runs = product(chances, repeat=12)
    listed = sum(prod(map(chances.get, run)) for run in runs if highest_odds(run) >= LISTED_AT)
    assert 0 < listed < 1 / LISTED_AT


def test_it_takes_at_least_three_games():
    assert highest_odds([TELLING.factor] * 2) < LISTED_AT < highest_odds([TELLING.factor] * 3)


def test_a_long_honest_past_hides_nothing_and_later_honesty_erases_nothing():
    assert highest_odds([MISS] * 1000 + [TELLING.factor] * 9 + [MISS] * 1000) > LISTED_AT
