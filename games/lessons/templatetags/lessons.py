from django import template

from games.lessons import facts, services

register = template.Library()
register.filter(facts.facts)
register.filter(facts.three_lines)
register.filter(services.is_new_to)
