"""Dealing a shuffled pack."""

from collections.abc import Sequence
from itertools import islice

from games.cards.building.engine.position import Position
from games.cards.building.rules import FaceDown, Rules
from games.cards.engine.cards import ACE, DECK, FACE_DOWN, RANK, Card, Pile
from games.cards.engine.numbered import deal_number, numbered_pack
from games.cards.engine.shuffle import shuffled


def pack(rules: Rules) -> Pile:
    """The cards that are shuffled, in their order before it."""
    return tuple(card for card in rules.all_cards if not (rules.aces_up and RANK[card] == ACE))


def deal(rules: Rules, seed: str) -> Position:
    if rules.numbered and (number := deal_number(seed)):
        return lay_out(rules, numbered_pack(number, len(rules.piles)))
    return lay_out(rules, shuffled(rules, seed, pack(rules)))


def lay_out(rules: Rules, cards: Sequence[Card]) -> Position:
    """Fills each pile in turn from a shuffled pack. What is left is the stock."""
    left = iter(cards)
    tableau = tuple(
        tuple(
            FACE_DOWN[card] if _is_dealt_down(rules, index, height) else card
            for index, card in enumerate(islice(left, height))
        )
        for height in rules.piles
    )
    aces = tuple(card if rules.aces_up else None for card in DECK if RANK[card] == ACE)
    return Position(rules, tableau, aces * rules.decks, tuple(left), (), (None,) * rules.cells)


def _is_dealt_down(rules: Rules, index: int, height: int) -> bool:
    if rules.face_down is FaceDown.FIRST_AND_THIRD:
        return index in (0, 2)
    return rules.face_down is FaceDown.ALL_BUT_LAST and index < height - 1
