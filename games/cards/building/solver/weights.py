"""What makes a position look far from a win. Weights steer a search, and never change a verdict."""

from typing import NamedTuple

from games.cards.building.rules import Goal, Match, Rules, Space, Stock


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
    cell: int = 0  # cell that is filled


# From `python -m benchmarks.solver.tune`, in the order of the fields above.
_BY_KIND = {
    "steve": Weights(8, 24, 1, 0, 0, 40, 2, 120, 4, 20, 22, 30, 2),
    "carlton": Weights(18, 72, 3, 0, 0, 46, 2, 58, 28, 31, 58, 42, 3),
    "triangle": Weights(25, 24, 2, 0, 0, 50, 13, 91, 66, 24, 60, 40, 2),
    "martha": Weights(54, 175, 1, 0, 2, 21, 1, 2, 2, 126, 5, 4, 7),
    "klondike": Weights(38, 43, 1, 138, 31, 8, 3, 10, 52, 7, 21, 41, 8),
    "spider": Weights(8, 10, 0, 0, 40, 40, 0, 80, 40),
}

# A deal that one of these takes millions of positions over, another wins in thousands. The second
# is fitted to the deals on which the first is slow. The fourth hoards room, and the last sends
# cards up.
FREECELL_WEIGHTS = (
    Weights(77, 124, 4, 0, 0, 9, 2, 69, 7, 48, 18, 7, 9, 28),
    Weights(60, 110, 4, 0, 0, 18, 19, 26, 12, 83, 9, 7, 20, 32),
    Weights(60, 60, 3, 0, 0, 18, 3, 73, 4, 32, 4, 8, 12, 57),
    Weights(60, 60, 3, 0, 0, 250, 3, 73, 4, 32, 4, 8, 12, 250),
    Weights(move=20, card=200, pile=60, over_lower=20, cell=60),
)


class Beams(NamedTuple):
    """A game's beams. Each is twice as wide as the last, and takes the next of the weights."""

    first_width: int
    weights: tuple[Weights, ...]


# From the same command with `--width`. Steve's first finds short lines, and its second more wins.
_STEVE_BEAMS = Beams(
    64,
    (
        Weights(85, 90, 2, 0, 0, 20, 4, 66, 25, 4, 24, 25, 3),
        Weights(77, 118, 8, 0, 0, 22, 9, 81, 46, 2, 13, 17, 5),
    ),
)
_COLOUR_BEAMS = Beams(
    32,
    (
        Weights(75, 10, 13, 0, 0, 25, 3, 23, 98, 15, 29, 100, 8),
        Weights(20, 58, 4, 0, 0, 95, 6, 72, 6, 4, 11, 118, 2),
    ),
)
_SPIDER_BEAMS = Beams(16, (Weights(5, 5, 2, 0, 0, 30, 2, 280, 16, 4, 14, 36, 1),))


def kind_of(rules: Rules) -> str:
    """Games of one kind share their weights."""
    if rules.cells:
        return "freecell"
    if rules.goal is Goal.RUNS:
        return "spider"
    if rules.stock is not Stock.ROW:
        return "klondike" if rules.stock is Stock.WASTE else "martha"
    if rules.space is Space.KING:
        return "triangle"
    return "steve" if rules.build is Match.ANY_SUIT else "carlton"


def weights_for(rules: Rules) -> Weights:
    return FREECELL_WEIGHTS[0] if rules.cells else _BY_KIND[kind_of(rules)]


def beams_for(rules: Rules) -> Beams:
    """For a game that deals rows."""
    if rules.goal is Goal.RUNS:
        return _SPIDER_BEAMS
    return _STEVE_BEAMS if rules.build is Match.ANY_SUIT else _COLOUR_BEAMS
