"""What makes a table look untidy to a blind player."""

from games.cards.engine.rules import Goal, Match, Rules, Space, Stock
from games.cards.solver.weights import Weights

# In the order of the fields of Weights. Steve's is the solver's, with cheaper moves, and
# Klondike's is by hand. The others are from `python -m benchmarks.computer.tune`.
_STEVE = Weights(4, 24, 1, 0, 0, 40, 2, 120, 4, 20, 22, 30, 2)
_CARLTON = Weights(39, 77, 2, 0, 68, 32, 0, 131, 12, 6, 8, 21, 1)
_TRIANGLE = Weights(22, 49, 2, 0, 0, 31, 5, 116, 118, 10, 22, 23, 2)
_MARTHA = Weights(14, 192, 2, 0, 25, 97, 1, 11, 5, 19, 13, 14, 8)
_KLONDIKE = Weights(30, 20, 1, 40, 60, 8, 3, 10, 20, 7, 21, 20, 4)
_FREECELL = Weights(20, 23, 1, 0, 0, 26, 3, 39, 19, 10, 31, 30, 5, 193)
_SPIDER = Weights(move=15, card=5, hidden=10, pile=20, run=80, misfit=60)


def taste_for(rules: Rules) -> Weights:
    if rules.cells:
        return _FREECELL
    if rules.goal is Goal.RUNS:
        return _SPIDER
    if rules.stock is Stock.WASTE:
        return _KLONDIKE
    if rules.stock is Stock.NONE:
        return _MARTHA
    if rules.space is Space.KING:
        return _TRIANGLE
    return _STEVE if rules.build is Match.ANY_SUIT else _CARLTON
