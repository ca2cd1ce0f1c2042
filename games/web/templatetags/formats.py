"""Filters that every template has."""

import json

from django.template import Library
from django.utils.formats import get_format
from django.utils.translation import gettext

from games.web.languages import ordinal

register = Library()
register.filter("json", lambda value: json.dumps(value))  # For an attribute.
register.filter("ordinal", ordinal)
register.filter("translated", gettext)  # For what is marked elsewhere, as games' names are.


@register.filter
def clock(milliseconds: int) -> str:
    """A time as the table's clock shows it: 3:07, or 1:03:07."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.filter
def stopwatch(milliseconds: int) -> str:
    """A time to the tenth of a second, for results: 3:07.4."""
    return f"{clock(milliseconds)}{get_format('DECIMAL_SEPARATOR')}{milliseconds % 1000 // 100}"
