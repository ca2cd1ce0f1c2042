"""Which cards are safe to send up: those whose going cannot hurt.

The browser (`autoplay.js`) and the solver (`choices.is_safe`) have copies, which
tests/data/safe-vectors.jsonl holds to this one. Puzzles are stored as they stand once their safe
cards have gone up, so a change here needs a migration of those.
"""

from games.cards.building.engine.moves import FOUNDATION, WASTE
from games.cards.building.engine.places import PLACES, foundation_for, suits_match
from games.cards.building.engine.position import Position
from games.cards.building.rules import Match, Rules
from games.cards.engine.cards import KING, RANK, SUITS, Card
from games.cards.engine.moves import Move


def lead(rules: Rules, suit: str, other: str) -> int:
    """By how many ranks a safe card of one suit may be ahead of a foundation of another."""
    # With two decks, its twin may need the place more, unless there is a place for each.
    if other == suit or suits_match(rules.build, other, suit):
        return 1
    # A card of its own colour may want one of the other colour brought back down onto it.
    return 2 if rules.take_back and rules.build is Match.OTHER_COLOUR else KING


def is_safe(position: Position, card: Card) -> bool:
    """Whether a foundation takes the card, and no other card can need it to lie on."""
    return foundation_for(position, card) is not None and all(
        RANK[card] - (RANK[top] if top else 0) <= lead(position.rules, card[1], suit)
        for suit, top in zip(SUITS * position.rules.decks, position.foundations, strict=True)
        if suit == card[1] or RANK[card] > 2  # An ace never needs a card to lie on.
    )


def is_safe_move(position: Position, move: Move) -> bool:
    """For a legal move. Playing from a draw-three waste changes what later passes show."""
    if move.target != FOUNDATION or (move.source == WASTE and position.rules.draw > 1):
        return False
    return is_safe(position, PLACES[move.source].lift(position, move)[0])
