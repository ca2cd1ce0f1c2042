from django import template

from games.cards.engine.rules import Rules
from games.lessons import facts, picture, services

register = template.Library()
register.filter(facts.aim)
register.filter(facts.basics)
register.filter(facts.facts)
register.filter(facts.room)
register.filter(facts.score_rule)
register.filter(facts.three_lines)
register.filter(services.is_new_to)


@register.inclusion_tag("lessons/picture.html", name="picture")
def draw_picture(rules: Rules) -> dict[str, object]:
    """A fresh deal. The page must include web/card_shapes.html."""
    return {"rules": rules, "picture": picture.picture(rules)}
