from datetime import date

from django import template

from games.cards.engine.rules import Rules
from games.daily.models import Daily
from games.deals.models import PROOF_VERSION

register = template.Library()


@register.simple_tag
def last_unchecked_daily(rules: Rules) -> date | None:
    """The latest daily that was picked before deals had to be fair. It keeps its cards."""
    earlier = Daily.objects.filter(variant=rules.id, deal__proof_version__lt=PROOF_VERSION)
    return earlier.order_by("-date").values_list("date", flat=True).first()
