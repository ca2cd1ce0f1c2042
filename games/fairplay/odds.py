"""The arithmetic of the evidence. docs/fair-play.md has the argument that bounds false alarms."""

from collections.abc import Iterable
from typing import NamedTuple

LISTED_AT = 1000  # At most one in so many players who see no hidden card ever reaches these odds.
MISS = 0.05  # The factor of a game that the true cards fit badly. 0 would erase all the others.
LEAST_AGREEMENT = 0.8  # With fewer of the solver's moves than this share, a game is a miss.
FIRST_SHARE = 0.8
MOST_ODDS = 1e9


class Comparison(NamedTuple):
    """How many of a game's opening moves are also the solver's."""

    moves: int
    true: int  # When the solver is given the true cards.
    guessed: list[int]  # When it is given each guess at those that were still hidden.

    @property
    def is_miss(self) -> bool:
        return self.true < max([LEAST_AGREEMENT * self.moves, *self.guessed])

    @property
    def factor(self) -> float:
        """Its mean is at most 1 if the true cards are as likely as any guess to fit best."""
        if self.is_miss:
            return MISS
        return MISS + (1 - MISS) * (1 + len(self.guessed)) / (1 + self.guessed.count(self.true))


def highest_odds(factors: Iterable[float]) -> float:
    """The most that the odds of cheating have been, over games in the order of their play.

    Cheating may begin at any game, so the product from each game on has a share. The shares
    add up to 1, which keeps the bound however many games there are.
    """
    odds = highest = 0.0
    for number, factor in enumerate(factors):
        share = (1 - FIRST_SHARE) / (number * (number + 1)) if number else FIRST_SHARE
        odds = min((odds + share) * factor, MOST_ODDS)
        highest = max(highest, odds)
    return highest
