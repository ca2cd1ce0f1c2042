from datetime import timedelta

import pytest

from games.fairplay.models import TradingPair
from games.fairplay.pairs import duels_of, list_trading_pairs
from games.races.models import Rating
from tests import make
from tests.fairplay.cases import raced
from tests.races import racing


@pytest.fixture
def pair(db):
    return make.player("Ann"), make.player("Bo")


def reasons():
    list_trading_pairs()
    return list(TradingPair.objects.filter(dismissed=False).values_list("reason", flat=True))


def test_five_rated_races_given_away_list_a_pair_once(pair, time_machine):
    time_machine.move_to("2027-03-10 15:00Z", tick=False)
    for number in range(5):
        assert reasons() == []
        Rating.objects.update(value=1500)  # So that the queue pairs them at once.
        winner, loser = racing.quick(*(pair if number % 2 else pair[::-1]))
        racing.play(loser, 1)
        racing.play(winner, 4)
        racing.resign(loser)
    assert reasons() == reasons() == ["In 5 of 5 races, the loser made fewer than 10 moves."]


def test_taking_turns_to_win_lists_a_pair(pair):
    for _ in range(7):
        assert reasons() == []
        raced(*pair, loser_moves=50)
        raced(*pair[::-1], loser_moves=50)
    assert reasons() == ["They took turns to win: the winner changed 13 times in 14 races."]


def test_friends_who_race_often_and_sometimes_give_up_are_not_listed(pair):
    for _ in range(5):
        raced(*pair, times=2, loser_moves=50)
        raced(*pair[::-1], loser_moves=50)
        raced(*pair[::-1])
    assert reasons() == []


@pytest.mark.parametrize("terms", [{"rated": False}, {"ago": timedelta(8)}, {"ranks": (1, 1)}])
def test_unrated_old_and_drawn_races_do_not_count(pair, terms):
    raced(*pair, times=5, **terms)
    assert reasons() == []


def test_bots_are_not_listed(db):
    raced(make.player(is_bot=True), make.player(is_bot=True), times=5)
    assert reasons() == []


def test_the_evidence_is_the_pairs_own_races_and_stays_as_they_grow_old(pair, time_machine):
    raced(*pair, ago=timedelta(days=6))
    raced(make.player(), pair[0])
    raced(*pair, times=5)
    listed = reasons()
    time_machine.move_to(timedelta(days=2))
    assert reasons() == listed
    assert len(duels_of(TradingPair.objects.get())) == 6


def test_the_operator_sees_the_races_and_after_a_dismissal_only_new_ones_count(pair, client):
    client.force_login(make.player(is_staff=True, is_superuser=True))
    raced(*pair, times=5)
    list_trading_pairs()
    entry, page = TradingPair.objects.get(), "/admin/fairplay/tradingpair/"
    assert client.get(f"{page}{entry.id}/change/").text.count("<td>Ann</td>") == 5
    client.post(page, {"action": "dismiss", "_selected_action": entry.id})
    raced(*pair, times=4)
    assert reasons() == []
    raced(*pair)
    assert reasons() == ["In 5 of 5 races, the loser made fewer than 10 moves."]
