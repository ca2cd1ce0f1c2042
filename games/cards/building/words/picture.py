"""Where each card lies in a picture of a fresh deal."""

from games.cards.building.rules import Rules, Stock
from games.cards.engine.cards import HIDDEN
from games.cards.engine.family import CARD_HEIGHT, CARD_WIDTH, Placed, Written

GAP = 7
COLUMN = CARD_WIDTH + GAP
SHOWN_FACE_UP, SHOWN_FACE_DOWN = 22, 11
# Any more piles than this are drawn in two rows, to stay readable on a phone.
WIDEST_ROW = 10


def picture(rules: Rules, view: Written) -> list[Placed]:
    piles, foundations = view["tableau"], view["foundations"]
    per_row = len(piles) if len(piles) <= WIDEST_ROW else len(piles) // 2
    left = view["stock"][:1] + ([None] if rules.stock is Stock.WASTE else [])
    left += view.get("cells", [])
    columns = max(per_row, len(left) + len(foundations))
    top_row = [*enumerate(left), *enumerate(foundations, columns - len(foundations))]
    cards = [Placed(card, COLUMN * column, 0) for column, card in top_row]

    indent = COLUMN * (columns - per_row) // 2
    for first in range(0, len(piles), per_row):
        top = max(placed.y for placed in cards) + CARD_HEIGHT + 2 * GAP
        for column, pile in enumerate(piles[first : first + per_row]):
            y = top
            for card in pile:
                cards.append(Placed(card, indent + COLUMN * column, y))
                y += SHOWN_FACE_DOWN if card == HIDDEN else SHOWN_FACE_UP
    return cards
