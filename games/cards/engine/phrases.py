"""Sentences that have no language yet. The site words them when it shows them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from games.cards.engine.cards import SUIT_SIGNS, Card, name_of


class Phrase(NamedTuple):
    english: str
    values: dict[str, Any]  # Each is a number, a card or a Text.
    plural: str = ""  # If it has one, the value `count` chooses.


Text = tuple[Phrase, ...]  # Texts join with `+`.


# xgettext looks for these three names.
def _(english: str, **values: int | str | Text) -> Text:
    return (Phrase(english, values),)


def ngettext(english: str, plural: str, count: int, **values: int | str | Text) -> Text:
    return (Phrase(english, {"count": count, **values}, plural),)


def gettext_noop(english: str) -> str:
    return english


def listed(items: Iterable[Text]) -> Text:
    *first, last = items
    return _("%(first)s and %(last)s", first=listed(first), last=last) if first else last


def the(card: Card) -> Text:
    """Its article may depend on its rank."""
    sign = SUIT_SIGNS[card[1]]
    courts = {"J": _("the J%(suit)s", suit=sign), "Q": _("the Q%(suit)s", suit=sign)}
    return courts.get(card[0], _("the %(index)s", index=name_of(card)))
