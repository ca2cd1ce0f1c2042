"""What a row of rules cannot say about a game: its character, its odds, and how to play it well."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.cards.engine.rules import by_game


@dataclass(frozen=True)
class Advice:
    tagline: str
    tips: Sequence[Sequence[str]]  # A heading and its explanation.
    winnable: str  # The share of random deals, for a player who knows every card.
    evidence: str
    source: str = ""  # The address of the evidence, where it is published.


ADVICE = {variant: Advice(**fields) for variant, fields in by_game("advice.toml").items()}
