"""What may be a name, when two names are the same, and what guests are called."""

import re
import secrets
import unicodedata

from django.core.exceptions import ValidationError

MAX_NAME = 30

HIDDEN_PLAYER = "A player"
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

_MOODS = "Bold Brisk Calm Deft Eager Fair Glad Keen Lucky Merry Neat Quick Sly Spry Wise Witty"
_BEASTS = "Crane Finch Fox Hare Heron Ibis Lark Lynx Mole Newt Otter Owl Robin Seal Stoat Wren"


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def key_of(name: str) -> str:
    """The same for two names that differ only in letter case, spacing or invisible marks."""
    visible = "".join(letter for letter in _BLANKS.sub("", tidy(name)) if letter.isprintable())
    return tidy(tidy(visible).casefold())


def check_name(name: str) -> None:
    if not all(letter.isprintable() or letter in _JOINERS for letter in name):
        raise ValidationError("A name may not hold control or invisible characters.")
    if not any(letter.isalnum() for letter in _BLANKS.sub("", name)):
        raise ValidationError("A name needs at least one letter or digit.")


def is_label(name: str) -> bool:
    """Whether it would pass for the site's own word for somebody."""
    return bool(_LABELS.search(key_of(name)))


def guest_name() -> str:
    mood, beast = secrets.choice(_MOODS.split()), secrets.choice(_BEASTS.split())
    return f"{mood} {beast} {secrets.randbelow(100_000)}"
