"""The family's moves: how they are written (`p22>w`, `p22+s`, `w`), judged, made and taken back."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from games.cards.clearing.position import Position, turned
from games.cards.engine.cards import KING, RANK, Card
from games.cards.engine.moves import DEAL, UNDO, IllegalMove, Move

# In the order in which a pair lists them. A pair is a move of two cards, and a king's is to GONE.
PLACE, STOCK, WASTE, GONE = "p", "s", "w", "g"

Pile = tuple[str, int]  # Its kind and its number.

_WRITTEN = re.compile(r"(p[1-9][0-9]?|s|w)(?:\+(p[1-9][0-9]?|s|w))?|(p[1-9][0-9]?)>w")


def _pile(written: str) -> Pile:
    return written[0], int(written[1:] or 1) - 1


def read_move(written: str) -> Move | None:
    if not (found := _WRITTEN.fullmatch(written)):
        return None
    one, other, to_waste = found.groups()
    if to_waste:
        return Move(*_pile(to_waste), WASTE)
    if not other:
        return Move(*_pile(one), GONE)
    first, second = sorted(map(_pile, (one, other)))
    return Move(*first, *second, cards=2)


def write_move(move: Move) -> str | None:
    names = [f"{kind}{at + 1}" if kind == PLACE else kind for kind, at in piles_of(move)]
    if move.target not in (PLACE, STOCK, WASTE, GONE):
        return None
    return "+".join(names) if move.cards == 2 or move.target == GONE else f"{names[0]}>w"


def piles_of(move: Move) -> list[Pile]:
    """Those that a move takes a card from."""
    return [(move.source, move.source_pile), (move.target, move.target_pile)][: move.cards]


def playable(position: Position) -> dict[Pile, Card]:
    """In the order in which a pair lists them. A sight may hold free cards that are not known."""
    cards = {(PLACE, at): card for at, card in position.free.items()}
    if position.rules.pairs:
        tops = ((STOCK, position.stock[:1]), (WASTE, position.waste[-1:]))
        cards |= {(kind, 0): top[0] for kind, top in tops if top}
    return {pile: card for pile, card in cards.items() if card in RANK}


def cards_of(position: Position, move: Move) -> list[Card]:
    """Those that a legal move, other than `deal`, takes."""
    cards = playable(position)
    return [cards[pile] for pile in piles_of(move)]


def are_neighbours(card: Card, other: Card) -> bool:
    return other in RANK and (RANK[card] - RANK[other]) % KING in (1, KING - 1)


def legal_moves(position: Position) -> Iterator[Move]:
    if position.is_won:
        return
    if position.stock or (position.waste and position.redeals):
        yield DEAL
    cards = playable(position).items()
    if position.rules.pairs:
        yield from (Move(*pile, GONE) for pile, card in cards if RANK[card] == KING)
        for (one, card), (other, partner) in combinations(cards, 2):
            if RANK[card] + RANK[partner] == KING:
                yield Move(*one, *other, cards=2)
    elif position.waste:
        top = position.waste[-1]
        yield from (Move(*pile, WASTE) for pile, card in cards if are_neighbours(card, top))


def _refusal(position: Position, move: Move) -> str:
    if position.is_won:
        return "The game is won."
    if move in (DEAL, UNDO):
        return (
            "There is nothing left to deal." if move == DEAL else "There is no move to take back."
        )
    if position.rules.pairs:
        return "Only a free king leaves, or two free cards that add up to 13."
    return "Only a free card that is one above or below the waste's goes onto it."


class Step(NamedTuple):
    move: Move
    shown: int


_step = cache(Step)  # A game in play keeps a step for each move, so equal steps are one object.


def make(position: Position, move: Move) -> tuple[Position, Step]:
    if move not in legal_moves(position):
        raise IllegalMove(_refusal(position, move))
    after = after_legal(position, move)
    return after, _step(move, len(newly_shown(position, after)))


def after_legal(position: Position, move: Move) -> Position:
    rules, layout, stock, waste, gone, redeals = position
    if move == DEAL:
        if stock:
            return Position(rules, layout, stock[1:], waste + stock[:1], gone, redeals)
        return Position(rules, layout, waste, (), gone, redeals - 1)
    places, taken = list(layout), []
    for kind, at in piles_of(move):
        if kind == PLACE:
            card, places[at] = str(places[at]), None
        elif kind == STOCK:
            card, stock = stock[0], stock[1:]
        else:
            card, waste = waste[-1], waste[:-1]
        taken.append(card)
    if rules.pairs:
        return Position(rules, turned(rules, places), stock, waste, (*gone, *taken), redeals)
    return Position(rules, turned(rules, places), stock, (*waste, *taken), gone, redeals)


def newly_shown(before: Position, after: Position) -> list[Card]:
    """The cards that one move has brought into view: the layout's in order, then the stock's."""
    cards = []
    if before.rules.face_down and before.layout != after.layout:
        was_free = before.free
        cards = [card for at, card in after.free.items() if at not in was_free]
    if len(before.stock) != len(after.stock):
        cards += after.stock[:1] if before.rules.pairs else before.stock[:1]
    return cards


def take_back(position: Position, step: Step) -> Position:
    rules, layout, stock, waste, gone, redeals = position
    if step.move == DEAL:
        if waste:  # Only turning it over leaves the waste empty.
            return Position(rules, layout, waste[-1:] + stock, waste[:-1], gone, redeals)
        return Position(rules, layout, (), stock, gone, redeals + 1)
    places = list(layout)
    for kind, at in reversed(piles_of(step.move)):
        if rules.pairs:
            card, gone = gone[-1], gone[:-1]
        else:
            card, waste = waste[-1], waste[:-1]
        if kind == PLACE:
            places[at] = card
        elif kind == STOCK:
            stock = (card, *stock)
        else:
            waste = (*waste, card)
    return Position(rules, turned(rules, places), stock, waste, gone, redeals)


def placement(position: Position, move: Move) -> tuple[Card, str] | None:
    if move == DEAL:
        return None
    card, *partner = cards_of(position, move)
    return card, "".join(partner if position.rules.pairs else position.waste[-1:])
