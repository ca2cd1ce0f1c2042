"""What a family of games gives to the rest of the site, which knows no more of it than this.

A family is a package beside this one. It has rows of `Rules`, a lessons.toml, an advice.toml, and
four modules, each imported when it is first needed: `engine` with an ENGINE, `words` with WORDS,
and for the worker `solver` with a SOLVER and `computer` with a COMPUTER. The last two are described
in solver/family.py and computer/family.py, and its scripts in play/family.js.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar, cast

from games.cards.engine.cards import DECK, Card, Pile
from games.cards.engine.phrases import Text

if TYPE_CHECKING:
    from games.cards.engine.moves import Move

P = TypeVar("P")  # The family's own kind of position.

Written = dict[str, Any]  # A position or a view, as JSON.


@cache
def part_of(family: str, name: str) -> object:
    return getattr(import_module(f"games.cards.{family}.{name}"), name.upper())


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A game. Its family adds the fields that tell its own games apart."""

    id: str
    name: str  # In English, and marked for translation.
    family: str
    decks: int = 1
    numbered: bool = False  # Whether a whole number as a seed gives the deal known by it.

    @property
    def cards(self) -> int:
        """How many score in a win, and in no other position."""
        raise NotImplementedError

    @property
    def scoring(self) -> str:
        """What a card must be to score: "up", "in sequence" or "cleared"."""
        raise NotImplementedError

    @property
    def all_cards(self) -> Pile:
        return DECK * self.decks

    @property
    def deals_rows(self) -> bool:
        """Whether `deal` changes the whole table."""
        return False

    @property
    def stock_returns(self) -> bool:
        """Whether a player may look through the stock as often as they like."""
        return False

    @property
    def engine(self) -> Engine[Any]:
        return cast("Engine[Any]", part_of(self.family, "engine"))

    @property
    def words(self) -> Words[Any]:
        return cast("Words[Any]", part_of(self.family, "words"))

    @property
    def keys(self) -> list[tuple[list[str], str]]:
        """The keys that the family adds to the table's, each with what it does."""
        return [(keys.split(), does) for keys, does in self.words.keys(self).items()]


class Step(Protocol):
    """A move as it was made: enough to take it back without keeping the position before it."""

    def __hash__(self) -> int: ...

    @property
    def move(self) -> Move: ...

    @property
    def shown(self) -> int:
        """How many hidden cards it showed."""


@dataclass(frozen=True, slots=True)
class Engine(Generic[P]):
    """Its positions, moves, views and score. Each is documented at its namesake in this package."""

    # Both give None for another family's move. The text has no spaces or capitals.
    read_move: Callable[[str], Move | None]
    write_move: Callable[[Move], str | None]
    deal: Callable[[Any, str], P]
    read_position: Callable[[Any, Written], P]  # Its cards are counted afterwards.
    write_position: Callable[[P], Written]
    all_cards: Callable[[P], list[Card]]
    legal_moves: Callable[[P], Iterator[Move]]
    make: Callable[[P, Move], tuple[P, Step]]
    take_back: Callable[[P, Any], P]
    score_of: Callable[[P], int]
    needs_no_thought: Callable[[Move], bool]  # The fair-play line allows no time for such a move.
    # A move as its card and what that goes on, whichever piles they are in. None for `deal`.
    placement: Callable[[P, Move], tuple[Card, str] | None]
    view: Callable[[P], Written]
    cards_shown: Callable[[P, Any], list[Card]]
    way_back: Callable[[P, Sequence[Any]], dict[str, object]]
    silhouette: Callable[[P], list[int]]
    # For a Sight. A view as a position; the deal and that position, given the known deal and the
    # known position before; and a position with these cards in its hidden places.
    read_view: Callable[[Any, Written], P]
    remember: Callable[[P, P, P], tuple[P, P]]
    fill: Callable[[P, Iterator[Card]], P]


CARD_WIDTH, CARD_HEIGHT = 50, 70


class Placed(NamedTuple):
    """A card of that size in a picture. None is an empty place."""

    card: Card | None
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Words(Generic[P]):
    """How it is taught and coached. A reason is given a `Sight.now`, so it knows no unseen card."""

    aim: Callable[[Any], Text]
    basics: Callable[[Any], Text]  # What holds in all its games.
    facts: Callable[[Any], dict[str, Text]]  # A sentence or two for each topic that a game has.
    score_rule: Callable[[Any], Text]
    three_lines: Callable[[Any], list[Text]]  # The least that a player needs to begin.
    keys: Callable[[Any], dict[str, str]]  # These and the topics are marked for translation.
    picture: Callable[[Any, Written], list[Placed]]  # Of a view, from the lowest card up.
    lesson_position: Callable[..., P]  # From the rules, and a step's fields in lessons.toml.
    reason_for: Callable[[P, Sequence[Move]], Text]  # Why to make the first of these moves.
    advice_for: Callable[[P, Sequence[Move]], Text]  # The same, after another was made.
    reason_against: Callable[[P, Move], Text]  # It may be empty.
    is_evident: Callable[[P, Move], bool]  # The visible cards single this move out.
    loses_in_plain_sight: Callable[[P, Move], bool]
    # What is left of a line, given by its start and moves, from where a position joins it.
    rest_of_line: Callable[[P, P, Sequence[Move]], list[Move] | None]
    # How many cards can move together, by empty piles and then by empty cells, if that varies.
    room: Callable[[Any], list[list[int]]] = lambda rules: []
