"""One row of rules for each game. The engine, the solver and the browser all read these rows."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from games.cards.engine.cards import DECK, SUITS, Pile
from games.cards.engine.family import Rules as AnyRules
from games.cards.engine.phrases import gettext_noop


class FaceDown(StrEnum):
    """Which cards of a pile are dealt face down."""

    NONE = auto()
    FIRST_AND_THIRD = auto()
    ALL_BUT_LAST = auto()


class Match(StrEnum):
    """How a card's suit must relate to the card, one rank higher, that it lies on."""

    NEVER = auto()
    ANY_SUIT = auto()
    SAME_SUIT = auto()
    OTHER_COLOUR = auto()


class Space(StrEnum):
    """What an empty pile takes."""

    NOTHING = auto()
    ANYTHING = auto()
    ONE_CARD = auto()
    KING = auto()


class Stock(StrEnum):
    """Where `deal` puts cards."""

    NONE = auto()
    ROW = auto()
    WASTE = auto()


class Goal(StrEnum):
    """How cards reach the foundations. `goals` has what follows from it."""

    CARDS = auto()  # The player moves them there, one at a time.
    RUNS = auto()  # A run from king to ace in one suit leaves by itself.


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules(AnyRules):
    family: str = "building"
    piles: tuple[int, ...]  # The number of cards dealt to each.
    face_down: FaceDown
    build: Match
    group: Match  # Cards move together when each matches the one under it in this way.
    space: Space
    stock: Stock
    take_back: bool  # Whether a card may return from a foundation.
    draw: int = 0  # Cards turned to the waste at a time.
    aces_up: bool = False  # Whether the aces start on the foundations.
    cells: int = 0  # Where there are any, a run moves only if there is room to do it card by card.
    goal: Goal = Goal.CARDS
    suits: str = SUITS  # With fewer than four, each is repeated to fill the decks.
    spaces_stop_rows: bool = False  # Whether each pile needs a card before a row is dealt.

    @property
    def cards(self) -> int:
        return 52 * self.decks

    @property
    def all_cards(self) -> Pile:
        deck = tuple(card for card in DECK if card[1] in self.suits)
        return deck * (self.cards // len(deck))

    @property
    def scoring(self) -> str:
        return "in sequence" if self.goal is Goal.RUNS else "up"

    @property
    def deals_rows(self) -> bool:
        return self.stock is Stock.ROW

    @property
    def stock_returns(self) -> bool:
        return self.stock is Stock.WASTE


def _staircase(piles: int) -> tuple[int, ...]:
    return tuple(range(1, piles + 1))


STEVE = Rules(
    id="steve",
    name=gettext_noop("Steve"),
    decks=2,
    piles=_staircase(8),
    face_down=FaceDown.NONE,
    build=Match.ANY_SUIT,
    group=Match.SAME_SUIT,
    space=Space.ANYTHING,
    stock=Stock.ROW,
    take_back=True,
)
STEWART = Rules(
    id="stewart",
    name=gettext_noop("Stewart"),
    decks=1,
    piles=(4,) * 12,
    face_down=FaceDown.FIRST_AND_THIRD,
    build=Match.SAME_SUIT,
    group=Match.NEVER,
    space=Space.NOTHING,
    stock=Stock.NONE,
    take_back=False,
    aces_up=True,
)
STEWART_BURIED = replace(
    STEWART,
    id="stewart-buried",
    name=gettext_noop("Buried Stewart"),
    piles=(5,) * 4 + (4,) * 8,
    aces_up=False,
)
STEWART_CLASSIC = replace(
    STEWART,
    id="stewart-classic",
    name=gettext_noop("Classic Stewart"),
    build=Match.OTHER_COLOUR,
    space=Space.ANYTHING,
    take_back=True,
)
MARTHA = replace(
    STEWART_CLASSIC,
    id="martha",
    name=gettext_noop("Martha"),
    group=Match.OTHER_COLOUR,
    space=Space.ONE_CARD,
)
CARLTON = replace(
    STEVE,
    id="carlton",
    name=gettext_noop("Carlton"),
    build=Match.OTHER_COLOUR,
    group=Match.OTHER_COLOUR,
    take_back=False,
)
OLD_CARLTON = replace(
    CARLTON, id="old-carlton", name=gettext_noop("Old Carlton"), face_down=FaceDown.ALL_BUT_LAST
)
ETERNAL_TRIANGLE = replace(
    CARLTON,
    id="eternal-triangle",
    name=gettext_noop("Eternal Triangle"),
    piles=_staircase(10),
    space=Space.KING,
    take_back=True,
)
KLONDIKE = Rules(
    id="klondike",
    name=gettext_noop("Klondike"),
    decks=1,
    piles=_staircase(7),
    face_down=FaceDown.ALL_BUT_LAST,
    build=Match.OTHER_COLOUR,
    group=Match.OTHER_COLOUR,
    space=Space.KING,
    stock=Stock.WASTE,
    take_back=True,
    draw=1,
)
KLONDIKE_3 = replace(KLONDIKE, id="klondike-3", name=gettext_noop("Klondike, draw three"), draw=3)
FREECELL = Rules(
    id="freecell",
    name=gettext_noop("FreeCell"),
    decks=1,
    piles=(7,) * 4 + (6,) * 4,
    face_down=FaceDown.NONE,
    build=Match.OTHER_COLOUR,
    group=Match.OTHER_COLOUR,
    space=Space.ANYTHING,
    stock=Stock.NONE,
    take_back=False,
    cells=4,
    numbered=True,
)
SPIDER_4 = Rules(
    id="spider-4",
    name=gettext_noop("Spider, four suits"),
    decks=2,
    piles=(6,) * 4 + (5,) * 6,
    face_down=FaceDown.ALL_BUT_LAST,
    build=Match.ANY_SUIT,
    group=Match.SAME_SUIT,
    space=Space.ANYTHING,
    stock=Stock.ROW,
    take_back=False,
    goal=Goal.RUNS,
    spaces_stop_rows=True,
)
SPIDER_1 = replace(SPIDER_4, id="spider-1", name=gettext_noop("Spider, one suit"), suits="S")
SPIDER_2 = replace(SPIDER_4, id="spider-2", name=gettext_noop("Spider, two suits"), suits="HS")
