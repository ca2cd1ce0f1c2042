"""The FreeCell deals that players everywhere know by number. Their solutions are public."""

import re

from games.cards.engine.cards import RANKS, SUITS, Card

LAST_NUMBER = 2**31 - 1


def deal_number(seed: str) -> int | None:
    """The number that a seed is, if it is a whole one from 1 to LAST_NUMBER."""
    digits = re.fullmatch(r"\s*0*([1-9][0-9]{0,9})\s*", seed)
    return int(digits[1]) if digits and int(digits[1]) <= LAST_NUMBER else None


def numbered_pack(number: int, piles: int) -> list[Card]:
    """A numbered deal's cards, pile after pile."""
    left, dealt = [rank + suit for rank in RANKS for suit in SUITS], []
    while left:
        number = (number * 214013 + 2531011) % 2**31
        drawn = (number >> 16) % len(left)
        left[drawn], left[-1] = left[-1], left[drawn]
        dealt.append(left.pop())
    return [card for pile in range(piles) for card in dealt[pile::piles]]
