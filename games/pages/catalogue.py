"""The games as the general pages present them."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.daily.models import Attempt
from games.engine.rules import HEADLINE, VARIANTS, Rules, Stock
from games.pages.advice import ADVICE, Advice
from games.pages.picture import Picture, picture

# The games that people come looking for, by the first word of their ids.
WELL_KNOWN = {"klondike": "Klondike", "freecell": "FreeCell", "spider": "Spider"}
STEWARTS, STEVES = "Stewart and its relatives", "Steve and its relatives"


@dataclass(frozen=True)
class Entry:
    rules: Rules
    attempt: Attempt | None = None  # The visitor's, at today's deal.
    grade: str = ""  # Of today's deal.

    @property
    def advice(self) -> Advice:
        return ADVICE[self.rules.id]

    @property
    def picture(self) -> Picture:
        return picture(self.rules)

    @property
    def is_headline(self) -> bool:
        return self.rules in HEADLINE

    @property
    def is_done(self) -> bool:
        return bool(self.attempt and self.attempt.game.ended_at)


def family_of(rules: Rules) -> str:
    own = STEWARTS if rules.stock is Stock.NONE else STEVES
    return WELL_KNOWN.get(rules.id.partition("-")[0], own)


def families(attempts: Mapping[str, Attempt]) -> dict[str, list[Entry]]:
    """Every game, by the name of its family. The well-known ones come first."""
    found: dict[str, list[Entry]] = {name: [] for name in [*WELL_KNOWN.values(), STEWARTS, STEVES]}
    for rules in VARIANTS.values():
        found[family_of(rules)].append(Entry(rules, attempts.get(rules.id)))
    return {name: entries for name, entries in found.items() if entries}
