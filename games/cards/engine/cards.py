"""A card is its own name: a rank and a suit (`TH`), with a dash in front when face down."""

from typing import TypeAlias

Card: TypeAlias = str
Pile: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
ACE, KING = 1, 13
HIDDEN = "??"  # In place of a card that a player may not see.

DECK: Pile = tuple(rank + suit for suit in SUITS for rank in RANKS)
RANK = {card: RANKS.index(card[0]) + 1 for card in DECK}

# Turning a card looks its other side up, so that every position shares the same strings.
FACE_DOWN = {card: "-" + card for card in DECK}
FACE_UP = {down: up for up, down in FACE_DOWN.items()} | {card: card for card in DECK}

# The card that lies under each card on a foundation.
BELOW: dict[Card, Card | None] = {
    card: None if RANK[card] == ACE else DECK[index - 1] for index, card in enumerate(DECK)
}


def is_face_up(card: Card) -> bool:
    return card in RANK


def is_red(card: Card) -> bool:
    return card[-1] in "DH"


def name_of(card: Card) -> str:
    """As a player reads it: 10♥."""
    return card[0].replace("T", "10") + SUIT_SIGNS[card[1]]
