"""What may be a name, when two names are the same, and what guests are called."""

import re
import secrets
import unicodedata

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, override, pgettext

MAX_NAME = 30

HIDDEN_PLAYER = gettext_noop("A player")
FORMER_PLAYER = "Former player"
# What pages show in place of a name, or add to one.
_LABELS = re.compile(
    rf"^({HIDDEN_PLAYER}|you|guest|computer)$|^({FORMER_PLAYER}|computer pacer)\b"
    r"|^computer\W*level\b|\( ?(you|guest|recording|computer|bot) ?\)",
    re.IGNORECASE,
)

# Invisible, but Persian and the Indic scripts cannot be spelt without them.
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
# Printable to Python, but they draw nothing: fillers, selectors and the blank Braille cell.
_BLANKS = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    r"\U000e0100-\U000e01ef]"
)


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def key_of(name: str) -> str:
    """The same for two names that differ only in letter case, spacing or invisible marks."""
    visible = "".join(letter for letter in _BLANKS.sub("", tidy(name)) if letter.isprintable())
    return tidy(tidy(visible).casefold())


def check_name(name: str) -> None:
    if not all(letter.isprintable() or letter in _JOINERS for letter in name):
        raise ValidationError(_("A name may not hold control or invisible characters."))
    if not any(letter.isalnum() for letter in _BLANKS.sub("", name)):
        raise ValidationError(_("A name needs at least one letter or digit."))


def marked(name: str, mark: str) -> str:
    """A name as pages show it, if its player has the mark `guest` or `bot`."""
    labels = {"guest": _("%(name)s (guest)"), "bot": _("%(name)s (bot)")}
    return labels[mark] % {"name": name} if mark else name


def is_label(name: str) -> bool:
    """Whether it would pass for the site's own word for somebody, in any of its languages."""
    key = key_of(name)
    for language, _name in settings.LANGUAGES:
        with override(language):
            words = _(HIDDEN_PLAYER), _("You"), _("Computer")
            marks = marked("", "guest"), marked("", "bot"), _("%(name)s (you)") % {"name": ""}
            if key in map(key_of, words) or any(key_of(mark) in key for mark in marks):
                return True
    return bool(_LABELS.search(key))


def guest_name() -> str:
    """In the visitor's language. Its words are stored, since they are a name."""
    # Translators: any adjectives that go with every one of the animals, with spaces between.
    moods = _("Bold Brisk Calm Deft Eager Fair Glad Keen Lucky Merry Neat Quick Sly Spry Wise")
    # Translators: any animals of one gender, with spaces between.
    beasts = _("Crane Finch Fox Hare Heron Ibis Lark Lynx Mole Newt Otter Owl Robin Seal Wren")
    return pgettext("a guest's name", "%(mood)s %(beast)s %(number)s") % {
        "mood": secrets.choice(moods.split()),
        "beast": secrets.choice(beasts.split()),
        "number": secrets.randbelow(100_000),
    }
