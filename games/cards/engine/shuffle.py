"""The plain shuffle. A seed's deal is public and must stay the same for ever."""

from hashlib import shake_256

from games.cards.engine.cards import Card, Pile
from games.cards.engine.family import Rules
from games.cards.engine.position import Position

KEY_BYTES = 8


def sort_keys(rules: Rules, seed: str, cards: int) -> bytes:
    """A big-endian key for each card of the pack. Sorting the pack by them is the shuffle."""
    return shake_256(f"{rules.id}:{seed}".encode()).digest(KEY_BYTES * cards)


def shuffled(rules: Rules, seed: str, pack: Pile) -> list[Card]:
    keys = sort_keys(rules, seed, len(pack))
    order = sorted(range(len(pack)), key=lambda n: keys[KEY_BYTES * n : KEY_BYTES * (n + 1)])
    return [pack[n] for n in order]


def deal(rules: Rules, seed: str) -> Position:
    position: Position = rules.engine.deal(rules, seed)
    return position
