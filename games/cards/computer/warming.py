"""Compiling ahead, so that no game waits for Numba."""

from games.cards.computer.family import computer_of
from games.cards.engine.rules import ONE_OF_EACH_FAMILY, Rules
from games.cards.solver import solve


def warm_up(*games: Rules) -> None:
    """As `solve.warm_up`, with the player's kernels too."""
    for rules in games or ONE_OF_EACH_FAMILY:
        solve.warm_up(rules)
        computer_of(rules).warm_up()
