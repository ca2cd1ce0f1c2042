"""What a player may see, and what they know from having seen it."""

from collections.abc import Iterator, Sequence

from games.cards.clearing.moves import Step, after_legal, newly_shown
from games.cards.clearing.position import Position, turned
from games.cards.clearing.rules import Rules
from games.cards.engine.cards import HIDDEN, Card, is_face_up
from games.cards.engine.family import Written


def view(position: Position) -> Written:
    """Built from what may be seen, and not by taking secrets out."""
    top = position.stock[:1] if position.rules.pairs else ()
    return {
        "variant": position.rules.id,
        "layout": [card and (card if is_face_up(card) else HIDDEN) for card in position.layout],
        "stock": [*top, *[HIDDEN] * (len(position.stock) - len(top))],
        "waste": list(position.waste),
        "gone": list(position.gone),
        "redeals": position.redeals,
    }


def cards_shown(before: Position, step: Step) -> list[Card]:
    return newly_shown(before, after_legal(before, step.move))


def way_back(position: Position, steps: Sequence[Step]) -> dict[str, object]:
    """The stock below its top is never sent, in any pass."""
    return {"steps": [[str(move), shown, 0] for move, shown in steps], "seen_stock": None}


def read_view(rules: Rules, seen: Written) -> Position:
    layout, stock, waste, gone = (tuple(seen[key]) for key in ("layout", "stock", "waste", "gone"))
    return Position(rules, layout, stock, waste, gone, seen["redeals"])


def remember(start: Position, before: Position, now: Position) -> tuple[Position, Position]:
    """The cards of the stock that have never shown are its last."""
    rules, stock = start.rules, start.stock
    pairs = list(zip(start.layout, now.layout, strict=True))
    dealt = [card if known == HIDDEN and card else known for known, card in pairs]
    layout = [card and known for known, card in zip(dealt, now.layout, strict=True)]
    if now.redeals == start.redeals:
        passed = len(stock) - len(now.stock)
        at, shown = (passed, now.stock[:1]) if rules.pairs else (passed - 1, now.waste[-1:])
        if at >= 0 and stock[at : at + 1] == (HIDDEN,):
            stock = (*stock[:at], *shown, *stock[at + 1 :])
        left = stock[passed:]
    else:
        elsewhere = {*now.waste, *now.gone}
        left = tuple(card for card in start.waste + stock if card not in elsewhere)
    return (
        start._replace(layout=turned(rules, dealt), stock=stock),
        now._replace(layout=turned(rules, layout), stock=left),
    )


def fill(position: Position, cards: Iterator[Card]) -> Position:
    layout = [next(cards) if card == HIDDEN else card for card in position.layout]
    stock = tuple(next(cards) if card == HIDDEN else card for card in position.stock)
    return position._replace(layout=turned(position.rules, layout), stock=stock)
