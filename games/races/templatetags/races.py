from django.template import Library

from games.cards.engine.rules import Rules
from games.races.services.computers import LEVEL_NAMES, suggested_level

register = Library()


@register.inclusion_tag("races/levels.html")
def level_options(player: object = None, rules: Rules | None = None) -> dict[str, object]:
    """For a `select`. Given a game, the level that is suggested at it is marked and chosen."""
    return {"levels": LEVEL_NAMES, "suggested": rules and suggested_level(player, rules)}
