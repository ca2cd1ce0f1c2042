"""Filters that every template has: a score in words that are true of its game."""

from django.template import Library
from django.template.defaultfilters import pluralize

from games.cards.engine.rules import Goal, Rules

register = Library()

# Where a card must be to score, and what follows a number of such cards.
_PLACE = {Goal.CARDS: "up", Goal.RUNS: "in sequence"}
_UNIT = {Goal.CARDS: "card{s}", Goal.RUNS: "in sequence"}


@register.filter
def scoring(rules: Rules) -> str:
    """What follows the word "cards": "up", or "in sequence"."""
    return _PLACE[rules.goal]


@register.filter
def as_score(score: int, rules: Rules) -> str:
    """Such as "30 cards", or "30 in sequence"."""
    return f"{score} {_UNIT[rules.goal].format(s=pluralize(score))}"


@register.filter
def out_of(score: int, rules: Rules) -> str:
    """Such as "30 of 52 cards", or "30 of 104 in sequence"."""
    return f"{score} of {as_score(rules.cards, rules)}"
