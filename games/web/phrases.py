"""Wording the sentences of games/cards, which knows no language."""

from django.utils.translation import gettext, ngettext

from games.cards.engine.phrases import Phrase, Text


def worded(text: Text) -> str:
    """It may have been through JSON."""
    return " ".join(_worded(Phrase(*each)) for each in text).replace("。 ", "。")


def _worded(phrase: Phrase) -> str:
    english, values, plural = phrase
    words = ngettext(english, plural, values["count"]) if plural else gettext(english)
    return words % {
        name: value if isinstance(value, int | str) else worded(value)
        for name, value in values.items()
    }
