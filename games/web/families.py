"""The families of games, in the order in which every page lists them."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.cards.engine.rules import VARIANTS, Rules

T = TypeVar("T")


class Group(NamedTuple):
    """Games under one heading."""

    name: str
    games: Sequence[Rules]


def _group(name: str, variants: str) -> Group:
    return Group(name, tuple(VARIANTS[variant] for variant in variants.split()))


# Each begins with the game that a newcomer to it should play.
FAMILIES = (
    _group(gettext_noop("Steve’s family"), "steve carlton old-carlton eternal-triangle"),
    _group(gettext_noop("Stewart’s family"), "stewart stewart-buried stewart-classic martha"),
    _group(gettext_noop("Klondike"), "klondike klondike-3"),
    _group(gettext_noop("FreeCell"), "freecell"),
    _group(gettext_noop("Spider"), "spider-1 spider-2 spider-4"),
    Group(
        gettext_noop("Short games"),
        [rules for rules in VARIANTS.values() if rules.family == "clearing"],
    ),
)


def family_of(rules: Rules) -> Group:
    return next(family for family in FAMILIES if rules in family.games)


def grouped(
    favourites: Sequence[Rules] = (), among: Container[Rules] = (*VARIANTS.values(),)
) -> list[Group]:
    """Each of these games once, under translated headings: the favourites, then each family."""
    first = [rules for rules in favourites if rules in among]
    groups = [Group(_("Your favourites"), first)] + [
        Group(_(name), [rules for rules in games if rules in among and rules not in first])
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
    return [(name, [(rules.id, _(rules.name)) for rules in games]) for name, games in groups]
