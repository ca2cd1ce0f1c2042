"""All that the computer is given: what a player has seen of a game, built from views alone."""

from collections import Counter
from hashlib import shake_256
from typing import Any, NamedTuple, cast

from games.cards.engine.cards import HIDDEN, Card
from games.cards.engine.family import Written
from games.cards.engine.history import History
from games.cards.engine.notation import all_cards
from games.cards.engine.position import P, Position
from games.cards.engine.rules import rules_for
from games.cards.engine.visibility import view


class Sight(NamedTuple):
    """Two positions, of any family, with HIDDEN for each card that has never shown.

    A card that an undo, or a pass through the stock, has hidden again is remembered.
    """

    start: Any
    now: Any

    def after(self, seen: Written) -> "Sight":
        """The sight one move later, or one undo."""
        return Sight(*self.now.rules.engine.remember(self.start, self.now, _read(seen)))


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
    return list((Counter(position.rules.all_cards) - Counter(all_cards(position))).elements())


def count_unseen(position: Position) -> int:
    return sum(pile.count(HIDDEN) for pile in (*position.piles, position.stock))


def guess(position: P, seed: int) -> P:
    """The position with the unseen cards shuffled into the hidden places."""
    cards = unseen(position)
    keys = shake_256(str(seed).encode()).digest(4 * len(cards))
    order = sorted(range(len(cards)), key=lambda n: keys[4 * n : 4 * n + 4])
    return cast(P, position.rules.engine.fill(position, (cards[n] for n in order)))


def deduced(position: P) -> P:
    """The last hidden card is the one that is nowhere else."""
    return guess(position, 0) if count_unseen(position) == 1 else position


def _read(seen: Written) -> Any:
    rules = rules_for(seen["variant"])
    return rules.engine.read_view(rules, seen)
