"""The few cards of a lesson's step, as lessons.toml writes them."""

from collections.abc import Sequence
from typing import Any

from games.cards.building.engine.position import Position
from games.cards.building.rules import Goal, Rules
from games.cards.engine.cards import SUITS, Card, Pile


def lesson_position(
    rules: Rules,
    piles: Sequence[str],
    up: str = "",
    stock: str = "",
    waste: str = "",
    cells: str = "",
) -> Position:
    """Piles and cells count from the left, and any further ones are empty. `up` is the top cards.

    In a game with fewer than four suits, its own stand in for the others.
    """
    suits = str.maketrans(SUITS, (rules.suits * len(SUITS))[: len(SUITS)])

    def cards(written: str) -> Pile:
        return tuple(written.translate(suits).split())

    return Position(
        rules,
        _padded(tuple(map(cards, piles)), len(rules.piles), ()),
        _foundations(rules, cards(up)),
        cards(stock),
        cards(waste),
        _padded(cards(cells), rules.cells, None),
    )


def _padded(given: tuple[Any, ...], length: int, empty: object) -> tuple[Any, ...]:
    return given + (empty,) * (length - len(given))


def _foundations(rules: Rules, tops: Pile) -> tuple[Card | None, ...]:
    slots = SUITS * rules.decks
    if rules.goal is Goal.RUNS:
        return _padded(tops, len(slots), None)
    by_suit = {suit: iter([top for top in tops if top[1] == suit]) for suit in SUITS}
    return tuple(next(by_suit[suit], None) for suit in slots)
