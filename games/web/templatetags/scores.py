"""Filters that every template has: a score in words that are true of its game."""

from django.template import Library
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.cards.engine.rules import Rules

register = Library()


@register.filter
def scoring(rules: Rules) -> str:
    """What follows the word "cards", or a number of them."""
    return {
        "up": pgettext("cards", "up"),
        "in sequence": pgettext("cards", "in sequence"),
        "cleared": pgettext("cards", "cleared"),
    }[rules.scoring]


@register.filter
def as_score(score: int, rules: Rules) -> str:
    if rules.scoring == "in sequence":
        return _("%(count)s in sequence") % {"count": score}
    return ngettext("%(count)s card", "%(count)s cards", score) % {"count": score}


@register.filter
def out_of(score: int, rules: Rules) -> str:
    values = {"score": score, "most": rules.cards}
    if rules.scoring == "in sequence":
        return _("%(score)s of %(most)s in sequence") % values
    return _("%(score)s of %(most)s cards") % values
