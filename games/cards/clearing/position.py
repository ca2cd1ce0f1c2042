"""Where every card lies, and how that is dealt, written and read."""

from collections.abc import Sequence
from typing import NamedTuple

from games.cards.clearing.rules import Rules, covers
from games.cards.engine.cards import FACE_DOWN, FACE_UP, HIDDEN, Card, Pile
from games.cards.engine.family import Written
from games.cards.engine.notation import BadPosition, read_card, read_face_up, read_list
from games.cards.engine.shuffle import shuffled

Layout = tuple[Card | None, ...]  # A cleared place is None.


class Position(NamedTuple):
    rules: Rules
    layout: Layout
    stock: Pile  # The next card is first.
    waste: Pile  # The top card is last.
    gone: Pile  # The pairs and kings that have left, in order.
    redeals: int  # That are left.

    @property
    def piles(self) -> tuple[Pile, ...]:
        return tuple((card,) if card else () for card in self.layout)

    @property
    def is_won(self) -> bool:
        return not any(self.layout)

    @property
    def free(self) -> dict[int, Card]:
        """The cards on which none lies, by place."""
        layout = self.layout
        return {
            at: card
            for at, (card, over) in enumerate(zip(layout, covers(self.rules), strict=True))
            if card and not (over and any(map(layout.__getitem__, over)))
        }


def turned(rules: Rules, layout: Sequence[Card | None]) -> Layout:
    """With each card on its proper side. One that is HIDDEN stays so."""

    def side(card: Card | None, over: list[int]) -> Card | None:
        if not card or card == HIDDEN:
            return card
        return FACE_DOWN[FACE_UP[card]] if any(map(layout.__getitem__, over)) else FACE_UP[card]

    return tuple(map(side, layout, covers(rules)) if rules.face_down else layout)


def lay_out(rules: Rules, pack: Sequence[Card]) -> Position:
    """The layout first. Where cards follow one another, the next starts the waste."""
    layout, rest = turned(rules, pack[: rules.cards]), tuple(pack[rules.cards :])
    in_waste = 0 if rules.pairs else 1
    return Position(rules, layout, rest[in_waste:], rest[:in_waste], (), rules.redeals)


def deal(rules: Rules, seed: str) -> Position:
    return lay_out(rules, shuffled(rules, seed, rules.all_cards))


def all_cards(position: Position) -> list[Card]:
    cards = *position.layout, *position.stock, *position.waste, *position.gone
    return [FACE_UP[card] for card in cards if card and card != HIDDEN]


def write_position(position: Position) -> Written:
    return {
        "variant": position.rules.id,
        "layout": list(position.layout),
        "stock": list(position.stock),
        "waste": list(position.waste),
        "gone": list(position.gone),
        "redeals": position.redeals,
    }


def read_position(rules: Rules, written: Written) -> Position:
    """The rules say which side of a card shows, so a dash makes no difference."""
    given = read_list(written.get("layout"), '"layout"', rules.cards)
    layout = [None if card is None else FACE_UP[read_card(card)] for card in given]
    for at, over in enumerate(covers(rules)):
        if not layout[at] and any(layout[other] for other in over):
            raise BadPosition(f"Place {at + 1} is cleared, but a card still lies on it.")
    stock, waste, gone = (
        read_face_up(written.get(name, []), f'"{name}"') for name in ("stock", "waste", "gone")
    )
    if gone and not rules.pairs:
        raise BadPosition(f'"gone" stays empty in {rules.name}, whose cards go to the waste.')
    redeals = written.get("redeals", rules.redeals)
    if type(redeals) is not int or not 0 <= redeals <= rules.redeals:
        raise BadPosition(f'"redeals" must be a whole number from 0 to {rules.redeals}.')
    return Position(rules, turned(rules, layout), stock, waste, gone, redeals)
