"""The games. Each is a row of rules in its family."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from games.cards.building.rules import (
    CARLTON,
    ETERNAL_TRIANGLE,
    FREECELL,
    KLONDIKE,
    KLONDIKE_3,
    MARTHA,
    OLD_CARLTON,
    SPIDER_1,
    SPIDER_2,
    SPIDER_4,
    STEWART_BURIED,
    STEWART_CLASSIC,
)
from games.cards.building.rules import STEVE as STEVE
from games.cards.building.rules import STEWART as STEWART
from games.cards.clearing import rules as clearing
from games.cards.engine.family import Engine
from games.cards.engine.family import Rules as Rules

# Stored with every deal. Raise it if a row ever changes the meaning of a stored move, and then
# keep the old row for the deals that name it. Until then there is nothing to choose between, so
# nothing reads it. `tests/engine/test_version.py` fails if a row changes.
RULES_VERSION = 1

HEADLINE: tuple[Rules, ...] = (STEVE, STEWART)
VARIANTS: dict[str, Rules] = {
    rules.id: rules
    for rules in (
        *(STEVE, STEWART, STEWART_BURIED, STEWART_CLASSIC, MARTHA, CARLTON, OLD_CARLTON),
        *(ETERNAL_TRIANGLE, KLONDIKE, KLONDIKE_3, FREECELL, SPIDER_1, SPIDER_2, SPIDER_4),
        *clearing.GAMES,
    )
}
ONE_OF_EACH_FAMILY = (*{rules.family: rules for rules in VARIANTS.values()}.values(),)


class UnknownVariant(ValueError):
    pass


def rules_for(variant: str) -> Rules:
    """The row for a game's id, in any letter case."""
    try:
        return VARIANTS[variant.strip().lower()]
    except KeyError:
        raise UnknownVariant(
            f"There is no game called {variant[:40]!r}. The games are {', '.join(VARIANTS)}."
        ) from None


@cache
def engines() -> list[Engine[Any]]:
    return [rules.engine for rules in ONE_OF_EACH_FAMILY]


def by_game(name: str) -> dict[str, Any]:
    """What the families' TOML files of this name have for each game."""
    paths = (files(f"games.cards.{rules.family}") / name for rules in ONE_OF_EACH_FAMILY)
    return tomllib.loads("\n".join(path.read_text(encoding="utf-8") for path in paths))
