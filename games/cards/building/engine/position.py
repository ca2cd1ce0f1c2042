"""Where every card lies. A position never changes: a move makes a new one."""

from typing import NamedTuple

from games.cards.building.rules import Rules
from games.cards.engine.cards import RANK, Card, Pile


class Position(NamedTuple):
    rules: Rules
    tableau: tuple[Pile, ...]  # In each pile, and in the waste, the playable card is last.
    foundations: tuple[Card | None, ...]  # Top cards. Built up by hand: C D H S for each deck.
    stock: Pile = ()  # The next card is first.
    waste: Pile = ()
    cells: tuple[Card | None, ...] = ()

    @property
    def piles(self) -> tuple[Pile, ...]:
        return self.tableau

    @property
    def cards_up(self) -> int:
        """How many cards are on the foundations. For a player's score, see `goals`."""
        return sum([RANK[top] for top in self.foundations if top])

    @property
    def is_won(self) -> bool:
        return not (self.stock or self.waste or any(self.tableau) or any(self.cells))
