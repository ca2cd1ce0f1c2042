"""A FreeCell board as Freecell Solver and PySolFC write it: a line for each pile.

Foundations: H-0 C-A D-0 S-0
Freecells: - 8C
: 4C 2C 9C 10S
"""

import re
from collections.abc import Sequence

from games.cards.building.rules import FREECELL
from games.cards.engine.cards import SUITS
from games.cards.engine.notation import BadPosition, read_card

_ROWS_OF_A_DEAL = [8, 8, 8, 8, 8, 8, 4]  # As the screen shows it.


class Board:
    """Takes the lines one at a time, so that a fault is found on its own line."""

    def __init__(self) -> None:
        self._piles: list[list[str] | None] = []  # None for a blank line.
        self._tops: dict[str, str] = {}
        self._cells: list[str | None] = []

    def add(self, line: str) -> None:
        """Raises BadPosition."""
        label, colon, rest = line.upper().rpartition(":")
        match label.strip():
            case "FOUNDATIONS" | "FOUNDATION" | "FOUNDS" | "FOUND" | "DECKS" | "DECK":
                self._tops = {top[1]: top for top in map(_top, rest.split()) if top}
            case "FREECELLS" | "FREECELL" | "FC":
                self._cells = [None if word in "-*" else read_card(word) for word in rest.split()]
            case "" if colon or rest.strip():
                self._piles.append([read_card(word) for word in rest.split()])
            case "":
                self._piles.append(None)
            case _:
                raise BadPosition("A line is a pile, or starts with Foundations: or Freecells:.")
        if label.strip() and not any(self._piles):  # Blank lines above a label are no piles.
            self._piles = [pile for pile in self._piles if pile is not None]

    def written(self) -> dict[str, object]:
        """As JSON has it. Blank lines are empty piles only where piles are missing."""
        count, piles = len(FREECELL.piles), [pile for pile in self._piles if pile is not None]
        if [len(pile) for pile in piles] == _ROWS_OF_A_DEAL:
            raise BadPosition("These lines are the rows of a deal. Give each pile a line instead.")
        lines = self._piles
        while any(lines[count:]) and lines[0] is None:  # A gap under the labels.
            lines = lines[1:]
        if len(piles) < count and not any(lines[count:]):
            piles = [pile or [] for pile in lines[:count]]
        return {
            "variant": FREECELL.id,
            "tableau": _padded(piles, count, []),
            "foundations": [self._tops.get(suit) for suit in SUITS],
            "cells": _padded(self._cells, FREECELL.cells, None),
        }


def _top(word: str) -> str | None:
    if not (found := re.fullmatch(r"([CDHS])-(\w+)", word)):
        raise BadPosition(f"Unknown foundation {word!r:.40}. They look like H-5, or H-0 if empty.")
    return None if found[2] == "0" else read_card(found[2] + found[1])


def _padded(given: Sequence[object], length: int, empty: object) -> list[object]:
    return [*given, *[empty] * (length - len(given))]
