"""The vectors were written out from the engine's rule. tests/js holds the browser to them too."""

import pytest

from games.cards.building.engine.position import Position
from games.cards.building.engine.safety import is_safe, is_safe_move
from games.cards.engine.moves import parse_move
from games.cards.engine.rules import VARIANTS
from tests.positions import data, partway


def vectors():
    for vector in data("safe-vectors"):
        yield Position(VARIANTS[vector["variant"]], (), tuple(vector["foundations"])), vector


@pytest.mark.parametrize(
    ("variant", "up", "safe"),
    [
        ("steve", "4C 4D 4H 4S 4C 4D 4H 3S", False),
        ("steve", "4C 4D 4H 4S 4C 4D 4H 4S", True),
        ("klondike", "4C 3D 4H 4S", True),
        ("klondike", "4C AD 4H 4S", False),  # A black 4 may have to come down, for the 3♦.
        ("carlton", "4C AD 4H 4S 4C AD 4H 4S", True),  # Here none can.
        ("klondike", "4C 4D 3H 4S", False),  # No foundation takes it.
    ],
)
def test_a_five_stays_while_a_card_may_need_it(variant, up, safe):
    assert is_safe(partway(variant, "5H", up=up), "5H") is safe


def test_no_card_of_a_draw_three_waste_is_safe():
    for variant, safe in ("klondike", True), ("klondike-3", False):
        assert is_safe_move(partway(variant, waste="AH"), parse_move("w>f")) is safe


def test_the_engine_agrees_with_the_vectors():
    for position, vector in vectors():
        assert is_safe(position, vector["card"]) is vector["safe"], vector


def test_the_solver_agrees_with_the_vectors():
    from numba import njit  # It is slow to import.

    from games.cards.building.solver import choices
    from games.cards.building.solver.board import FOUNDATION
    from games.cards.building.solver.translate import CODE, board_for
    from games.cards.building.solver.weights import Weights

    compiled = njit(lambda board, card: choices.is_safe(board, card))
    for position, vector in vectors():
        board = board_for(position, Weights())
        for slot, top in enumerate(position.foundations):
            board["size"][FOUNDATION + slot] = CODE[top] >> 2 if top else 0
        assert compiled(board, CODE[vector["card"]]) is vector["safe"], vector
