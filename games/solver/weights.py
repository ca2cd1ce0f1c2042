"""What makes a position look far from a win. Weights steer a search, and never change a verdict."""

from typing import NamedTuple

from games.engine.rules import Rules


class Weights(NamedTuple):
    """The cost of each..."""

    move: int = 0  # move made so far
    card: int = 0  # card in the tableau
    low_card: int = 0  # rank by which such a card is below a king
    talon: int = 0  # card in the waste, or in the stock that feeds it
    hidden: int = 0  # face-down card
    pile: int = 0  # pile that is not a space
    low_base: int = 0  # rank by which a pile's first card is below a king
    run: int = 0  # run that moves as one
    misfit: int = 0  # card that could not have been put where it lies
    over_lower: int = 0  # card anywhere above a lower one
    over_own_suit: int = 0  # card anywhere above a lower one of its suit
    run_over_lower: int = 0  # run that starts anywhere above a lower card
    burial: int = 0  # sixteen ranks, counted down from the king, of the cards under a run


def weights_for(rules: Rules) -> Weights:
    return Weights(10, 30, 1, 40, 30, 30, 1, 15, 20, 15, 10, 15, 4)
