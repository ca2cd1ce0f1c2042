"""Positions as far as a player knows them, with HIDDEN for each card that has never shown."""

from collections.abc import Iterator

from games.cards.building.engine.notation import all_cards
from games.cards.building.engine.position import Position
from games.cards.building.rules import Rules, Stock
from games.cards.engine.cards import FACE_DOWN, HIDDEN, Card, Pile
from games.cards.engine.family import Written


def read_view(rules: Rules, seen: Written) -> Position:
    return Position(
        rules,
        tuple(map(tuple, seen["tableau"])),
        tuple(seen["foundations"]),
        tuple(seen["stock"]),
        tuple(seen["waste"]),
        tuple(seen.get("cells", ())),
    )


def remember(start: Position, before: Position, now: Position) -> tuple[Position, Position]:
    tableau = tuple(map(_learn, start.tableau, now.tableau))
    start = start._replace(tableau=tableau, stock=_learn_stock(start.stock, before, now))
    now = now._replace(tableau=tuple(map(_recall, tableau, now.tableau)))
    return start, now._replace(stock=_recall_stock(start, now))


def fill(position: Position, cards: Iterator[Card]) -> Position:
    return position._replace(
        tableau=tuple(
            tuple(FACE_DOWN[next(cards)] if card == HIDDEN else card for card in pile)
            for pile in position.tableau
        ),
        stock=tuple(next(cards) if card == HIDDEN else card for card in position.stock),
    )


def _learn(dealt: Pile, pile: Pile) -> Pile:
    """A pile as it was dealt. A face-down card turns up where it lies, at the end of its pile."""
    last = len(pile) - 1
    if 0 <= last < len(dealt) and dealt[last] == HIDDEN:
        return (*dealt[:last], FACE_DOWN[pile[last]], *dealt[last + 1 :])
    return dealt


def _recall(dealt: Pile, pile: Pile) -> Pile:
    if HIDDEN not in pile:
        return pile
    return tuple(dealt[at] if card == HIDDEN else card for at, card in enumerate(pile))


def _learn_stock(dealt: Pile, before: Position, now: Position) -> Pile:
    """The stock as it was dealt. The cards that have never shown are its last."""
    hidden = dealt.count(HIDDEN)
    turned = hidden - len(now.stock)
    if turned <= 0:
        return dealt
    cards = now.waste[-turned:] or _row(before, now, turned)
    return dealt[:-hidden] + cards + now.stock


def _row(before: Position, now: Position, cards: int) -> Pile:
    """The cards that have just been dealt. Where a pile has shrunk, an ace sent a whole run off."""
    kings = (
        top for top, old in zip(now.foundations, before.foundations, strict=True) if top != old
    )
    aces = (f"A{king[1]}" for king in kings if king)
    return tuple(
        next(aces) if len(pile) < len(was) else pile[-1]
        for was, pile in zip(before.tableau, now.tableau[:cards], strict=False)
    )


def _recall_stock(start: Position, now: Position) -> Pile:
    if now.rules.stock is not Stock.WASTE:
        return start.stock[len(start.stock) - len(now.stock) :]
    elsewhere = set(all_cards(now))
    return tuple(card for card in start.waste + start.stock if card not in elsewhere)
