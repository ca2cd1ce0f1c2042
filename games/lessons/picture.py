"""A picture of a fresh deal. templates/lessons/picture.html draws it."""

from functools import cache
from typing import NamedTuple

from games.cards.engine import shuffle, visibility
from games.cards.engine.family import CARD_HEIGHT, CARD_WIDTH, Placed
from games.cards.engine.rules import Rules

SEED = "picture"  # Any deal would do: this one is never played.


class Picture(NamedTuple):
    cards: list[Placed]
    width: int
    height: int


@cache
def picture(rules: Rules) -> Picture:
    cards = rules.words.picture(rules, visibility.view(shuffle.deal(rules, SEED)))
    _, lefts, tops = zip(*cards, strict=True)
    return Picture(cards, max(lefts) + CARD_WIDTH, max(tops) + CARD_HEIGHT)
