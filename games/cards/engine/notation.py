"""Positions as JSON, hidden cards included. For players, see `visibility`."""

from collections import Counter
from itertools import chain
from typing import NotRequired, TypedDict

from games.cards.engine.cards import (
    DECK,
    FACE_DOWN,
    FACE_UP,
    KING,
    RANK,
    SUITS,
    Card,
    Pile,
    is_face_up,
)
from games.cards.engine.goals import holds_whole_run
from games.cards.engine.position import Position
from games.cards.engine.rules import Goal, Rules, Stock, UnknownVariant, rules_for


class Written(TypedDict):
    variant: str
    tableau: list[list[str]]
    foundations: list[str | None]
    stock: list[str]
    waste: list[str]
    cells: NotRequired[list[str | None]]  # Only in a game that has them.


class BadPosition(ValueError):
    """The message names what is wrong."""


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


def read_position(written: object) -> Position:
    """A position that holds each of its game's cards exactly once. Raises BadPosition."""
    if not isinstance(written, dict):
        raise BadPosition("A position is a JSON object.")
    if not isinstance(variant := written.get("variant"), str):
        raise BadPosition('The position has no "variant" naming its game.')
    try:
        rules = rules_for(variant)
    except UnknownVariant as error:
        raise BadPosition(str(error)) from None
    piles = _list(written.get("tableau"), '"tableau"', len(rules.piles))
    tops = _list(written.get("foundations"), '"foundations"', len(SUITS) * rules.decks)
    cells = _list(written.get("cells", [None] * rules.cells), '"cells"', rules.cells)
    position = Position(
        rules,
        tuple(_pile(pile, f"Pile {number}") for number, pile in enumerate(piles, 1)),
        tuple(_foundation(rules, top, slot) for slot, top in enumerate(tops)),
        _face_up(written.get("stock", []), '"stock"'),
        _face_up(written.get("waste", []), '"waste"'),
        tuple(None if card is None else FACE_UP[read_card(card)] for card in cells),
    )
    if position.stock and rules.stock is Stock.NONE:
        raise BadPosition(f"{rules.name} has no stock.")
    if position.waste and rules.stock is not Stock.WASTE:
        raise BadPosition(f"{rules.name} has no waste.")
    if rules.goal is Goal.RUNS and any(map(holds_whole_run, position.tableau)):
        raise BadPosition("A pile holds a run from king to ace, which would have left.")
    _count_cards(position)
    return position


def _list(written: object, name: str, length: int | None = None) -> list[object]:
    if not isinstance(written, list):
        raise BadPosition(f"{name} must be a list.")
    if length is not None and len(written) != length:
        raise BadPosition(f"{name} must have {length} entries in this game, not {len(written)}.")
    return written


def read_card(written: object) -> Card:
    name = "".join(written.split()).upper().replace("10", "T") if isinstance(written, str) else ""
    if name not in FACE_UP:
        raise BadPosition(f"Unknown card {written!r:.40}. Cards look like TH, or -TH face down.")
    return FACE_UP[name] if is_face_up(name) else FACE_DOWN[FACE_UP[name]]


def _pile(written: object, name: str) -> Pile:
    pile = tuple(map(read_card, _list(written, name)))
    if pile and not is_face_up(pile[-1]):
        raise BadPosition(f"{name} ends with {pile[-1]}, but a playable card is face up.")
    return pile


def _face_up(written: object, name: str) -> Pile:
    return tuple(FACE_UP[read_card(card)] for card in _list(written, name))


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
    """Every card of a position, face up, with those under the foundations' tops."""
    loose = chain(*position.tableau, position.stock, position.waste, filter(None, position.cells))
    return [FACE_UP[card] for card in loose] + [
        card
        for top in position.foundations
        if top
        for card in DECK[DECK.index(top) + 1 - RANK[top] : DECK.index(top) + 1]
    ]


def _count_cards(position: Position) -> None:
    found, wanted = Counter(all_cards(position)), Counter(position.rules.all_cards)
    faults = [
        f"{fault}: {', '.join(cards)}."
        for fault, cards in (("Doubled", found - wanted), ("Missing", wanted - found))
        if cards
    ]
    if faults:
        raise BadPosition(" ".join(faults))
