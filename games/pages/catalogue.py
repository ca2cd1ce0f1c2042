"""The games as the general pages present them."""

from dataclasses import dataclass

from games.cards.engine.rules import HEADLINE, Rules
from games.daily.models import Attempt
from games.pages.advice import ADVICE, Advice
from games.web.families import FAMILIES


@dataclass(frozen=True)
class Item:
    rules: Rules
    attempt: Attempt | None = None  # The visitor's, at today's deal.
    grade: str = ""  # Of today's deal.

    @property
    def advice(self) -> Advice:
        return ADVICE[self.rules.id]

    @property
    def is_headline(self) -> bool:
        return self.rules in HEADLINE

    @property
    def is_done(self) -> bool:
        return bool(self.attempt and self.attempt.game.ended_at)


def families() -> dict[str, list[Item]]:
    """Every game, by the name of its family."""
    return {name: [Item(rules) for rules in games] for name, games in FAMILIES}
