"""The lessons, from each family's lessons.toml. One is a few steps, of which the last is a win."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.cards.engine.position import Position
from games.cards.engine.rules import VARIANTS, Rules, by_game


@dataclass(frozen=True)
class Step:
    """One idea, on a few cards. Only a winning step needs to have the whole pack."""

    title: str
    idea: str
    cards: Mapping[str, Any]  # As its family writes them.
    # Each is a written move. Words after it take the place of `idea` from that move on.
    moves: Sequence[str]
    result: str  # Said after the last move.
    needs: Sequence[str] = ()  # The fields of Rules that its words or its moves rely on.

    def position(self, rules: Rules) -> Position:
        position: Position = rules.words.lesson_position(rules, **self.cards)
        return position

    def script(self) -> list[tuple[str, str]]:
        """Each move, with the words that are on show while it is awaited."""
        script, words = [], self.idea
        for line in self.moves:
            move, _, new_words = line.partition(" ")
            words = new_words or words
            script.append((move, words))
        return script


def _adapt(steps: list[Step], parent: Rules, relative: Rules, own: Step) -> list[Step]:
    """The parent's steps that hold for the relative, with its own where the first other one was."""
    holds = [
        all(getattr(parent, field) == getattr(relative, field) for field in step.needs)
        for step in steps
    ]
    adapted = [step for step, is_true in zip(steps, holds, strict=True) if is_true]
    adapted.insert(holds.index(False), own)
    return adapted


def _step(
    title: str, idea: str, moves: list[str], result: str, needs: Sequence[str] = (), **cards: Any
) -> Step:
    return Step(title, idea, cards, moves, result, needs)


def _read() -> dict[str, list[Step]]:
    lessons: dict[str, list[Step]] = {}
    for variant, written in by_game("lessons.toml").items():
        if isinstance(written, list):
            lessons[variant] = [_step(**step) for step in written]
        else:
            parent = VARIANTS[written.pop("parent")]
            own = _step(**written)
            lessons[variant] = _adapt(lessons[parent.id], parent, VARIANTS[variant], own)
    return lessons


LESSONS = _read()
