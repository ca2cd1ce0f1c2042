"""Compiling ahead, so that no game waits for Numba."""

from functools import cache

from games.cards.building.computer.advice import chances
from games.cards.building.computer.klondike import best_plan
from games.cards.building.computer.planning import first_moves
from games.cards.building.engine.shuffle import deal
from games.cards.building.engine.visibility import view
from games.cards.building.rules import KLONDIKE, MARTHA, STEWART
from games.cards.computer.sight import first_sight


@cache
def warm_up() -> None:
    """Compiles the player's kernels, or loads them from disk."""
    chances(first_sight(view(deal(STEWART, "warm-up"))), [()])
    warm_up_planning()  # Last, since another process may be compiling it meanwhile.


def warm_up_planning() -> None:
    """About half of the compiling."""
    martha, klondike = (deal(rules, "warm-up") for rules in (MARTHA, KLONDIKE))
    chances(first_sight(view(martha)), [()])
    first_moves(martha)
    best_plan(first_sight(view(klondike)).now._replace(stock=klondike.stock), turns=1)
