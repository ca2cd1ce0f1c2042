"""Where each card lies in a picture of a fresh deal. templates/pages/picture.html draws it."""

from dataclasses import dataclass
from functools import cache

from games.cards.engine import shuffle, visibility
from games.cards.engine.rules import Rules, Stock

# Any deal would do: this one is never played.
SEED = "picture"

CARD_WIDTH, CARD_HEIGHT = 50, 70
GAP = 7
COLUMN = CARD_WIDTH + GAP
SHOWN_FACE_UP, SHOWN_FACE_DOWN = 22, 11
# Any more piles than this are drawn in two rows, to stay readable on a phone.
WIDEST_ROW = 10


@dataclass(frozen=True)
class Placed:
    card: str | None  # None is an empty place.
    x: int
    y: int


@dataclass(frozen=True)
class Picture:
    cards: tuple[Placed, ...]
    width: int
    height: int


@cache
def picture(rules: Rules) -> Picture:
    view = visibility.view(shuffle.deal(rules, SEED))
    piles, foundations = view["tableau"], view["foundations"]
    per_row = len(piles) if len(piles) <= WIDEST_ROW else len(piles) // 2
    left = view["stock"][:1] + ([None] if rules.stock is Stock.WASTE else [])
    left += view.get("cells", [])
    columns = max(per_row, len(left) + len(foundations))
    top_row = [*enumerate(left), *enumerate(foundations, columns - len(foundations))]
    cards = [Placed(card, COLUMN * column, 0) for column, card in top_row]

    indent = COLUMN * (columns - per_row) // 2
    for first in range(0, len(piles), per_row):
        top = _bottom(cards) + 2 * GAP
        for column, pile in enumerate(piles[first : first + per_row]):
            y = top
            for card in pile:
                cards.append(Placed(card, indent + COLUMN * column, y))
                y += SHOWN_FACE_DOWN if card == visibility.HIDDEN else SHOWN_FACE_UP
    return Picture(tuple(cards), COLUMN * columns - GAP, _bottom(cards))


def _bottom(cards: list[Placed]) -> int:
    return max(placed.y for placed in cards) + CARD_HEIGHT
