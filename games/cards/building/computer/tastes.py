"""What makes a table look untidy to a blind player."""

from games.cards.building.rules import Rules
from games.cards.building.solver.weights import Weights, kind_of

# In the order of the fields of Weights. Steve's is the solver's, with cheaper moves, and
# Klondike's is by hand. The others are from `python -m benchmarks.computer.tune`.
_BY_KIND = {
    "steve": Weights(4, 24, 1, 0, 0, 40, 2, 120, 4, 20, 22, 30, 2),
    "carlton": Weights(39, 77, 2, 0, 68, 32, 0, 131, 12, 6, 8, 21, 1),
    "triangle": Weights(22, 49, 2, 0, 0, 31, 5, 116, 118, 10, 22, 23, 2),
    "martha": Weights(14, 192, 2, 0, 25, 97, 1, 11, 5, 19, 13, 14, 8),
    "klondike": Weights(30, 20, 1, 40, 60, 8, 3, 10, 20, 7, 21, 20, 4),
    "freecell": Weights(20, 23, 1, 0, 0, 26, 3, 39, 19, 10, 31, 30, 5, 193),
    "spider": Weights(move=15, card=5, hidden=10, pile=20, run=80, misfit=60),
}


def taste_for(rules: Rules) -> Weights:
    return _BY_KIND[kind_of(rules)]
