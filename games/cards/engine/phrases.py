"""Sentences that have no language yet. The site words them when it shows them."""

from typing import NamedTuple


class Phrase(NamedTuple):
    english: str
    values: dict[str, int | str]
    plural: str = ""  # If it has one, the value `count` chooses.


Text = tuple[Phrase, ...]  # Texts join with `+`.


# xgettext looks for these three names.
def _(english: str, **values: int | str) -> Text:
    return (Phrase(english, values),)


def ngettext(english: str, plural: str, count: int, **values: int | str) -> Text:
    return (Phrase(english, {"count": count, **values}, plural),)


def gettext_noop(english: str) -> str:
    return english
