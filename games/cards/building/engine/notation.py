"""Positions as JSON, hidden cards included. For players, see `visibility`."""

from itertools import chain

from games.cards.building.engine.goals import holds_whole_run
from games.cards.building.engine.position import Position
from games.cards.building.rules import Goal, Rules, Stock
from games.cards.engine.cards import (
    DECK,
    FACE_UP,
    HIDDEN,
    KING,
    RANK,
    SUITS,
    Card,
    Pile,
    is_face_up,
)
from games.cards.engine.family import Written
from games.cards.engine.notation import BadPosition, read_card, read_face_up, read_list


def write_position(position: Position) -> Written:
    written: Written = {
        "variant": position.rules.id,
        "tableau": [list(pile) for pile in position.tableau],
        "foundations": list(position.foundations),
        "stock": list(position.stock),
        "waste": list(position.waste),
    }
    if position.cells:
        written["cells"] = list(position.cells)
    return written


def read_position(rules: Rules, written: Written) -> Position:
    piles = read_list(written.get("tableau"), '"tableau"', len(rules.piles))
    tops = read_list(written.get("foundations"), '"foundations"', len(SUITS) * rules.decks)
    cells = read_list(written.get("cells", [None] * rules.cells), '"cells"', rules.cells)
    position = Position(
        rules,
        tuple(_pile(pile, f"Pile {number}") for number, pile in enumerate(piles, 1)),
        tuple(_foundation(rules, top, slot) for slot, top in enumerate(tops)),
        read_face_up(written.get("stock", []), '"stock"'),
        read_face_up(written.get("waste", []), '"waste"'),
        tuple(None if card is None else FACE_UP[read_card(card)] for card in cells),
    )
    if position.stock and rules.stock is Stock.NONE:
        raise BadPosition(f"{rules.name} has no stock.")
    if position.waste and rules.stock is not Stock.WASTE:
        raise BadPosition(f"{rules.name} has no waste.")
    if rules.goal is Goal.RUNS and any(map(holds_whole_run, position.tableau)):
        raise BadPosition("A pile holds a run from king to ace, which would have left.")
    return position


def _pile(written: object, name: str) -> Pile:
    pile = tuple(map(read_card, read_list(written, name)))
    if pile and not is_face_up(pile[-1]):
        raise BadPosition(f"{name} ends with {pile[-1]}, but a playable card is face up.")
    return pile


def _foundation(rules: Rules, written: object, slot: int) -> Card | None:
    if written is None:
        return None
    top, suit = read_card(written), SUITS[slot % len(SUITS)]
    if rules.goal is Goal.RUNS:
        if RANK.get(top) != KING:
            raise BadPosition(f"Foundation {slot + 1} shows the king of a whole run, not {top}.")
    elif not is_face_up(top) or top[1] != suit:
        raise BadPosition(f"Foundation {slot + 1} takes face-up cards of suit {suit}, not {top}.")
    return top


def all_cards(position: Position) -> list[Card]:
    loose = chain(*position.tableau, position.stock, position.waste, filter(None, position.cells))
    return [FACE_UP[card] for card in loose if card != HIDDEN] + [
        card
        for top in position.foundations
        if top
        for card in DECK[DECK.index(top) + 1 - RANK[top] : DECK.index(top) + 1]
    ]
