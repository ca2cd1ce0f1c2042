"""What makes a table look untidy to a blind player."""

from games.engine.rules import Match, Rules, Space, Stock
from games.solver.weights import Weights

# From `python -m benchmarks.computer.tune`, in the order of the fields of Weights.
_STEVE = Weights(4, 24, 1, 0, 0, 40, 2, 120, 4, 20, 22, 30, 2)
_CARLTON = Weights(4, 72, 3, 0, 60, 46, 2, 58, 28, 31, 58, 42, 3)
_TRIANGLE = Weights(4, 24, 2, 0, 0, 50, 13, 91, 66, 24, 60, 40, 2)
_MARTHA = Weights(4, 60, 1, 0, 20, 60, 1, 10, 10, 60, 20, 20, 7)
_KLONDIKE = Weights(30, 20, 1, 40, 60, 8, 3, 10, 20, 7, 21, 20, 4)


def taste_for(rules: Rules) -> Weights:
    if rules.stock is Stock.WASTE:
        return _KLONDIKE
    if rules.stock is Stock.NONE:
        return _MARTHA
    if rules.space is Space.KING:
        return _TRIANGLE
    return _STEVE if rules.build is Match.ANY_SUIT else _CARLTON
