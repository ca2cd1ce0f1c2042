"""Where every card lies. A position never changes: a move makes a new one."""

from typing import Protocol, TypeVar

from games.cards.engine.cards import Pile
from games.cards.engine.family import Rules


class Position(Protocol):
    """What the positions of every family have."""

    @property
    def rules(self) -> Rules: ...

    @property
    def stock(self) -> Pile:
        """The next card is first."""

    @property
    def piles(self) -> tuple[Pile, ...]:
        """The cards that were dealt out on the table, as they lie now."""

    @property
    def is_won(self) -> bool: ...


P = TypeVar("P", bound=Position)
