"""A deal's number, as a person types or pastes it."""

import re
import unicodedata

from django.utils.formats import number_format
from django.utils.translation import gettext

from games.cards.engine.numbered import LAST_NUMBER
from games.web.refusals import Refusal

UNWINNABLE = 11982  # The only one of the first 32,000.

# A mark counts only between thousands (or India's lakhs), so that 1.5 is not taken for 15.
_WHOLE = re.compile(
    r"(?:#|no\.?)?(\d{1,20}|\d{1,3}(?:[,.'’]\d{2,3}){0,5}[,.'’]\d{3})", re.IGNORECASE
)


class BadNumber(Refusal):
    def __init__(self) -> None:
        message = gettext("A deal’s number is a whole number from 1 to %(last)s.")
        super().__init__(message % {"last": number_format(LAST_NUMBER, force_grouping=True)})


def read_number(typed: str) -> int:
    whole = _WHOLE.fullmatch("".join(unicodedata.normalize("NFKC", typed).split()))
    if whole and 1 <= (number := int(re.sub(r"\D", "", whole[1]))) <= LAST_NUMBER:
        return number
    raise BadNumber


def number_after(number: int) -> int:
    """After the last comes the first."""
    return number % LAST_NUMBER + 1
