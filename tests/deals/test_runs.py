from functools import cache
from itertools import pairwise
from statistics import mean

import pytest

from games.cards.building.engine.moves import FOUNDATION, TABLEAU
from games.cards.computer.player import play
from games.cards.computer.prove import prove_fair
from games.cards.computer.runs import run
from games.cards.engine.history import History
from games.cards.engine.moves import UNDO
from games.cards.engine.rules import FREECELL, KLONDIKE, SPIDER_2, STEVE, STEWART
from games.cards.engine.shuffle import deal
from games.cards.engine.visibility import view
from games.cards.solver.verdict import Difficulty
from games.deals.models import ComputerRun
from games.play.pace import is_superhuman
from tests.positions import ending

pytestmark = pytest.mark.slow


@cache
def runs(rules, level):
    """A few deals, each with the level's run."""
    fair = rules is STEWART
    seeds = [f"run{number}" for number in range(4)]
    deals = [
        prove_fair(rules, seed, [Difficulty.MEDIUM]).position if fair else deal(rules, seed)
        for seed in seeds
    ]
    return [(position, run(position, level)) for position in deals]


def moves_of(log):
    return [move for move, _ in log]


@pytest.mark.parametrize(
    "rules", [STEVE, STEWART, KLONDIKE, FREECELL, SPIDER_2], ids=lambda rules: rules.id
)
@pytest.mark.parametrize("level", [1, 3])
def test_a_run_is_a_legal_game_whose_first_try_is_its_levels_own(rules, level):
    for position, (log, first_try, won) in runs(rules, level):
        assert History(position, moves_of(log)).position.is_won == won
        text = " ".join(map(str, moves_of(log)))
        stored = ComputerRun(moves=text, times=[ms for _, ms in log], first_try=first_try)
        assert stored.log() == log
        assert moves_of(stored.log(allows_undo=False)) == list(play(position, level).moves)


def test_a_deal_and_a_level_always_give_the_same_run():
    position, first = runs(STEVE, 1)[0]
    assert run(position, 1) == first


def test_a_rival_slips_goes_back_on_a_failed_line_and_sometimes_loses():
    played = [each for rules in (STEVE, STEWART) for _, each in runs(rules, 1)]
    assert any(UNDO in moves_of(each.log[: each.first_try]) for each in played)
    assert any(each.first_try < len(each.log) for each in played)
    assert not all(each.won for each in played)


def test_a_rival_takes_longer_over_a_build_than_over_a_card_that_goes_up():
    gaps = [
        (move.target, at_ms - before)
        for _, each in runs(STEWART, 3)
        for (_, before), (move, at_ms) in pairwise(each.log)
    ]
    build, up = (mean(ms for to, ms in gaps if to == target) for target in (TABLEAU, FOUNDATION))
    assert build > 2 * up


def test_each_level_is_quicker_than_the_last_and_none_passes_the_fair_play_line():
    piles = [" ".join(rank + suit for rank in "KQJT987") for suit in "CDHS"]
    played = [run(ending("stewart", *piles), level) for level in range(1, 6)]
    times = [each.log[-1][1] for each in played]
    assert all(each.won for each in played)
    assert times == sorted(times, reverse=True)
    for each in [*played, *(each for rules in (KLONDIKE, FREECELL) for _, each in runs(rules, 3))]:
        for count, (_, at_ms) in enumerate(each.log, 1):
            assert not is_superhuman(KLONDIKE, moves_of(each.log[:count]), at_ms)


def test_a_run_is_the_same_until_a_changed_card_shows():
    position, original = runs(STEVE, 3)[0]
    other = position._replace(stock=position.stock[:24] + position.stock[:23:-1])
    histories = History(position), History(other)
    for ours, theirs in zip(original.log, run(other, 3).log, strict=False):
        assert ours == theirs
        for history in histories:
            history.play(ours[0])
        if view(histories[0].position) != view(histories[1].position):
            break
    assert len(histories[0].position.stock) == len(position.stock) - 32


def test_a_rival_may_have_no_move_but_to_take_a_card_back_from_a_foundation():
    rescued = run(ending("klondike", "-JC -KC QC"), 3)
    assert rescued.log[0][0].source == FOUNDATION
    assert rescued.won
