"""Stored deals name RULES_VERSION 1, and stored moves mean what they meant under it.

If a digest changes, so has a game. Keep its old row for the deals that name version 1, and make
what replays them read that version.
"""

import json
from hashlib import sha256

import pytest

from games.cards.engine.legality import legal_moves
from games.cards.engine.notation import write_position
from games.cards.engine.rules import RULES_VERSION, VARIANTS
from games.cards.engine.shuffle import deal
from games.cards.engine.steps import play

DIGESTS = {
    "steve": "0a034b6af5b1",
    "stewart": "200a00623206",
    "stewart-buried": "96c2e2795f34",
    "stewart-classic": "341c0446debb",
    "martha": "f88621f68612",
    "carlton": "560791bbc027",
    "old-carlton": "11ae05027e16",
    "eternal-triangle": "80e4c0986f32",
    "klondike": "a4cb56208f15",
    "klondike-3": "6cc6a3c393c6",
    "freecell": "1f1536374da5",
    "spider-1": "958b56c78706",
    "spider-2": "92d89ef4ff09",
    "spider-4": "b43a82e78022",
    "pyramid": "d542844fcf37",
    "tripeaks": "343c5954821f",
}


def digest(rules):
    """Of the positions and legal moves along a few aimless games."""
    seen = sha256()
    for seed in "abcd":
        position = deal(rules, seed)
        for _ in range(80):
            moves = sorted(legal_moves(position), key=str)
            seen.update(json.dumps([write_position(position), list(map(str, moves))]).encode())
            if moves:
                position = play(position, moves[seen.digest()[0] % len(moves)])
    return seen.hexdigest()[:12]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_game_is_what_its_stored_deals_were_played_by(variant):
    assert (RULES_VERSION, digest(VARIANTS[variant])) == (1, DIGESTS[variant])
