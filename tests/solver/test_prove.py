import pytest

from games.cards.building.solver.prefilter import without_deadlocks
from games.cards.engine.rules import STEVE, STEWART, STEWART_BURIED, VARIANTS
from games.cards.engine.shuffle import deal
from games.cards.engine.steps import play_all
from games.cards.solver.prove import BUDGET, prove
from games.cards.solver.solve import solve
from games.cards.solver.verdict import Outcome


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_a_proof_is_its_seeds_shuffle_and_a_line_that_wins_it(rules):
    proof = prove(rules, "proof")
    assert proof.seed.startswith("proof-")
    assert proof.position == deal(rules, proof.seed)
    assert play_all(proof.position, proof.solution).is_won


def test_the_first_shuffle_that_is_won_is_the_one_proved():
    last = int(prove(STEWART, "first").seed.removeprefix("first-"))
    earlier = (deal(STEWART, f"first-{number}") for number in range(last))
    assert {solve(position, max_nodes=BUDGET).result for position in earlier} == {Outcome.LOST}


@pytest.mark.parametrize("rules", [STEWART, STEWART_BURIED], ids=lambda rules: rules.id)
def test_the_screen_drops_only_shuffles_that_are_lost_without_a_search(rules):
    seeds = [str(number) for number in range(3000)]
    searched = [seed for seed in seeds if solve(deal(rules, seed)).nodes > 1]
    kept = without_deadlocks(rules, seeds)
    assert searched
    assert set(searched) <= set(kept)
    assert len(kept) < len(seeds) / 50


def test_a_seed_proves_the_same_deal_every_time():
    assert prove(STEVE, "again") == prove(STEVE, "again")
