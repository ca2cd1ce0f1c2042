"""Positions as JSON, hidden cards included. For players, see `visibility`."""

from collections import Counter

from games.cards.engine.cards import FACE_DOWN, FACE_UP, Card, Pile, is_face_up
from games.cards.engine.family import Written
from games.cards.engine.position import Position
from games.cards.engine.rules import UnknownVariant, rules_for


class BadPosition(ValueError):
    """The message names what is wrong."""


def write_position(position: Position) -> Written:
    return position.rules.engine.write_position(position)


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
    position: Position = rules.engine.read_position(rules, written)
    _count_cards(position)
    return position


def read_list(written: object, name: str, length: int | None = None) -> list[object]:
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


def read_face_up(written: object, name: str) -> Pile:
    return tuple(FACE_UP[read_card(card)] for card in read_list(written, name))


def all_cards(position: Position) -> list[Card]:
    """Every card of a position that is not HIDDEN, face up, wherever it has gone."""
    return position.rules.engine.all_cards(position)


def _count_cards(position: Position) -> None:
    found, wanted = Counter(all_cards(position)), Counter(position.rules.all_cards)
    faults = [
        f"{fault}: {', '.join(cards)}."
        for fault, cards in (("Doubled", found - wanted), ("Missing", wanted - found))
        if cards
    ]
    if faults:
        raise BadPosition(" ".join(faults))
