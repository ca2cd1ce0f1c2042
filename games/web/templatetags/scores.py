"""Filters that every template has: a score in words that are true of its game."""

from django.template import Library
from django.template.defaultfilters import pluralize

from games.cards.engine.rules import Rules

register = Library()


@register.filter
def scoring(rules: Rules) -> str:
    """What follows the word "cards", such as "up" or "in sequence"."""
    return rules.scoring


@register.filter
def as_score(score: int, rules: Rules) -> str:
    """Such as "30 cards", or "30 in sequence"."""
    return f"{score} {rules.scoring}" if " " in rules.scoring else f"{score} card{pluralize(score)}"


@register.filter
def out_of(score: int, rules: Rules) -> str:
    """Such as "30 of 52 cards", or "30 of 104 in sequence"."""
    return f"{score} of {as_score(rules.cards, rules)}"
