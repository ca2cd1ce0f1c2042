"""The families of games, in the order in which every page lists them."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple, TypeVar

from games.cards.engine import rules as rows
from games.cards.engine.rules import VARIANTS, Rules

T = TypeVar("T")

MOST_FAVOURITES = 3


class Group(NamedTuple):
    """Games under one heading."""

    name: str
    games: Sequence[Rules]


# Each begins with the game that a newcomer to it should play.
OWN = (
    Group("Steve’s family", (rows.STEVE, rows.CARLTON, rows.OLD_CARLTON, rows.ETERNAL_TRIANGLE)),
    Group(
        "Stewart’s family", (rows.STEWART, rows.STEWART_BURIED, rows.STEWART_CLASSIC, rows.MARTHA)
    ),
)
WELL_KNOWN = (
    Group("Klondike", (rows.KLONDIKE, rows.KLONDIKE_3)),
    Group("FreeCell", (rows.FREECELL,)),
    Group("Spider", (rows.SPIDER_1, rows.SPIDER_2, rows.SPIDER_4)),
)
FAMILIES = OWN + WELL_KNOWN


def family_of(rules: Rules) -> Group:
    return next(family for family in FAMILIES if rules in family.games)


def grouped(
    favourites: Sequence[Rules] = (), among: Container[Rules] = (*VARIANTS.values(),)
) -> list[Group]:
    """Each of these games once: the first few favourites, and then the rest by family."""
    first = [rules for rules in favourites[:MOST_FAVOURITES] if rules in among]
    groups = [Group("Your favourites", first)] + [
        Group(name, [rules for rules in games if rules in among and rules not in first])
        for name, games in FAMILIES
    ]
    return [group for group in groups if group.games]


def paired(
    groups: Sequence[Group], beside: Callable[[Rules], T]
) -> list[tuple[str, list[tuple[Rules, T]]]]:
    """For a template that shows something beside each game, such as its link."""
    return [(name, [(rules, beside(rules)) for rules in games]) for name, games in groups]


def as_choices(groups: Sequence[Group]) -> list[tuple[str, list[tuple[str, str]]]]:
    """For a form's field."""
    return [(name, [(rules.id, rules.name) for rules in games]) for name, games in groups]
