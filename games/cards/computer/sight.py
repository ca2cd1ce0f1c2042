"""All that the computer is given: what a player has seen of a game, built from views alone."""

from collections import Counter
from hashlib import shake_256
from itertools import chain
from typing import NamedTuple

from games.cards.engine.cards import FACE_DOWN, Card, Pile
from games.cards.engine.history import History
from games.cards.engine.notation import Written, all_cards
from games.cards.engine.position import Position
from games.cards.engine.rules import Stock, rules_for
from games.cards.engine.visibility import HIDDEN, view


class Sight(NamedTuple):
    """Two positions with HIDDEN for each card that has never shown.

    A card that an undo, or a pass through the stock, has hidden again is remembered.
    """

    start: Position
    now: Position

    def after(self, seen: Written) -> "Sight":
        """The sight one move later, or one undo."""
        now = _read(seen)
        tableau = tuple(map(_learn, self.start.tableau, now.tableau))
        stock = _learn_stock(self.start.stock, self.now, now)
        start = self.start._replace(tableau=tableau, stock=stock)
        now = now._replace(tableau=tuple(map(_recall, tableau, now.tableau)))
        return Sight(start, now._replace(stock=_recall_stock(start, now)))


def first_sight(seen: Written) -> Sight:
    start = _read(seen)
    return Sight(start, start)


def sight_of(history: History, seq: int | None = None) -> Sight:
    """As it was after that move, or the last."""
    again = History(history.position_at(0))
    sight = first_sight(view(again.position))
    while again.seq < (history.seq if seq is None else seq):
        again.play(history.move_at(again.seq + 1))
        sight = sight.after(view(again.position))
    return sight


def unseen(position: Position) -> list[Card]:
    """The cards that the HIDDEN ones must be, in the order of the deck."""
    return list((Counter(position.rules.all_cards) - Counter(_shown(position))).elements())


def guess(position: Position, seed: int) -> Position:
    """The position with the unseen cards shuffled into the hidden places."""
    cards = unseen(position)
    keys = shake_256(str(seed).encode()).digest(4 * len(cards))
    order = sorted(range(len(cards)), key=lambda n: keys[4 * n : 4 * n + 4])
    left = (cards[n] for n in order)
    return position._replace(
        tableau=tuple(
            tuple(FACE_DOWN[next(left)] if card == HIDDEN else card for card in pile)
            for pile in position.tableau
        ),
        stock=tuple(next(left) if card == HIDDEN else card for card in position.stock),
    )


def _read(seen: Written) -> Position:
    return Position(
        rules_for(seen["variant"]),
        tuple(map(tuple, seen["tableau"])),
        tuple(seen["foundations"]),
        tuple(seen["stock"]),
        tuple(seen["waste"]),
        tuple(seen.get("cells", ())),
    )


def _shown(position: Position) -> list[Card]:
    loose = chain(*position.tableau, position.stock, position.waste)
    known = tuple(card for card in loose if card != HIDDEN)
    return all_cards(Position(position.rules, (known,), position.foundations, cells=position.cells))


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
    elsewhere = set(_shown(now))
    return tuple(card for card in start.waste + start.stock if card not in elsewhere)
