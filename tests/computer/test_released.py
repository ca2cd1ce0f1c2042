"""In the first ten games, a seed keeps the deal, solution and rival that `6dfca6e` gave it."""

from hashlib import sha256

import pytest

from games.cards.computer.prove import prove_fair
from games.cards.computer.runs import run
from games.cards.engine.rules import rules_for

DIGESTS = {
    "steve": "6e9cc174a4ac",
    "stewart": "57d36d77370c",
    "stewart-buried": "3e96759e45ab",
    "stewart-classic": "5b4ee787e7b6",
    "martha": "65af80e83b0b",
    "carlton": "612028210960",
    "old-carlton": "96fb2b39c0ec",
    "eternal-triangle": "087ab592a3e3",
    "klondike": "58fa72eb060f",
    "klondike-3": "2bfb1e5a0782",
}


def digest(variant):
    proof = prove_fair(rules_for(variant), "released")
    log = [(str(move), ms) for move, ms in run(proof.position, 3).log]
    facts = proof.seed, str(proof.difficulty), list(map(str, proof.solution)), log
    return sha256(repr(facts).encode()).hexdigest()[:12]


@pytest.mark.parametrize("variant", DIGESTS)
def test_a_seed_gives_the_deal_solution_and_rival_that_were_released(variant):
    assert digest(variant) == DIGESTS[variant]
