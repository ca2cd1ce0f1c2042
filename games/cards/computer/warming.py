"""Compiling ahead, so that no game waits for Numba."""

from functools import cache

from games.cards.computer.advice import chance
from games.cards.computer.klondike import best_plan
from games.cards.computer.planning import first_moves
from games.cards.computer.sight import first_sight
from games.cards.engine.rules import KLONDIKE, MARTHA, STEWART
from games.cards.engine.shuffle import deal
from games.cards.engine.visibility import view
from games.cards.solver import solve


@cache
def warm_up() -> None:
    """Compiles the solver's kernels and the player's, or loads them from disk."""
    solve.warm_up()
    chance(first_sight(view(deal(STEWART, "warm-up"))))
    warm_up_planning()  # Last, since another process may be compiling it meanwhile.


def warm_up_planning() -> None:
    """About half of the compiling."""
    martha, klondike = (deal(rules, "warm-up") for rules in (MARTHA, KLONDIKE))
    chance(first_sight(view(martha)))
    first_moves(martha)
    best_plan(first_sight(view(klondike)).now._replace(stock=klondike.stock), turns=1)
