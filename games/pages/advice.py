"""What a row of rules cannot say about a game: its character, its odds, and how to play it well."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Advice:
    tagline: str
    tips: Sequence[Sequence[str]]  # A heading and its explanation.
    winnable: str  # The share of random deals, for a player who knows every card.
    evidence: str
    source: str = ""  # The address of the evidence, where it is published.


ADVICE = {
    variant: Advice(**fields)
    for variant, fields in tomllib.loads(
        Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    ).items()
}
