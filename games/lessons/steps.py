"""The lessons, read from steps.toml. A lesson is a few steps, and the last of them is a win."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from games.cards.engine.cards import SUITS, Card, Pile
from games.cards.engine.position import Position
from games.cards.engine.rules import VARIANTS, Goal, Rules


@dataclass(frozen=True)
class Step:
    """One idea, on a few cards. Only a winning step needs to have the whole pack."""

    title: str
    idea: str
    piles: Sequence[str]  # From the left. Any further piles are empty.
    # Each is a written move. Words after it take the place of `idea` from that move on.
    moves: Sequence[str]
    result: str  # Said after the last move.
    up: str = ""  # The foundations' top cards.
    stock: str = ""
    waste: str = ""
    cells: str = ""  # From the left. Any further cells are empty.
    needs: Sequence[str] = ()  # The fields of Rules that its words or its moves rely on.

    def position(self, rules: Rules) -> Position:
        """In a game with fewer than four suits, its own stand in for the others."""
        suits = str.maketrans(SUITS, (rules.suits * len(SUITS))[: len(SUITS)])

        def cards(written: str) -> Pile:
            return tuple(written.translate(suits).split())

        return Position(
            rules,
            _padded(tuple(map(cards, self.piles)), len(rules.piles), ()),
            _foundations(rules, cards(self.up)),
            cards(self.stock),
            cards(self.waste),
            _padded(cards(self.cells), rules.cells, None),
        )

    def script(self) -> list[tuple[str, str]]:
        """Each move, with the words that are on show while it is awaited."""
        script, words = [], self.idea
        for line in self.moves:
            move, _, new_words = line.partition(" ")
            words = new_words or words
            script.append((move, words))
        return script


def _padded(given: tuple[Any, ...], length: int, empty: object) -> tuple[Any, ...]:
    return given + (empty,) * (length - len(given))


def _foundations(rules: Rules, tops: Pile) -> tuple[Card | None, ...]:
    slots = SUITS * rules.decks
    if rules.goal is Goal.RUNS:
        return _padded(tops, len(slots), None)
    by_suit = {suit: iter([top for top in tops if top[1] == suit]) for suit in SUITS}
    return tuple(next(by_suit[suit], None) for suit in slots)


def _adapt(steps: list[Step], parent: Rules, relative: Rules, own: Step) -> list[Step]:
    """The parent's steps that hold for the relative, with its own where the first other one was."""
    holds = [
        all(getattr(parent, field) == getattr(relative, field) for field in step.needs)
        for step in steps
    ]
    adapted = [step for step, is_true in zip(steps, holds, strict=True) if is_true]
    adapted.insert(holds.index(False), own)
    return adapted


def _read() -> dict[str, list[Step]]:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    lessons: dict[str, list[Step]] = {}
    for variant, written in tomllib.loads(text).items():
        if isinstance(written, list):
            lessons[variant] = [Step(**step) for step in written]
        else:
            parent = VARIANTS[written.pop("parent")]
            own = Step(**written)
            lessons[variant] = _adapt(lessons[parent.id], parent, VARIANTS[variant], own)
    return lessons


LESSONS = _read()
