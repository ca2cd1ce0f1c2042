"""A row of rules in words, for the rules pages and the table."""

from django.utils.translation import gettext

from games.cards.engine.rules import Rules
from games.web.families import family_of
from games.web.phrases import worded


def aim(rules: Rules) -> str:
    return worded(rules.words.aim(rules))


def basics(rules: Rules) -> str:
    return worded(rules.words.basics(rules))


def facts(rules: Rules) -> dict[str, str]:
    return {gettext(topic): worded(fact) for topic, fact in rules.words.facts(rules).items()}


def room(rules: Rules) -> list[list[int]]:
    return rules.words.room(rules)


def score_rule(rules: Rules) -> str:
    return worded(rules.words.score_rule(rules))


def three_lines(rules: Rules) -> list[str]:
    return [worded(line) for line in rules.words.three_lines(rules)]


def family(rules: Rules) -> list[Rules]:
    """The other games of its family."""
    return [other for other in family_of(rules).games if other != rules]


def differences(rules: Rules, other: Rules) -> list[str]:
    """The facts of `other` that a player who knows `rules` has to learn."""
    known = facts(rules)
    return [fact for topic, fact in facts(other).items() if fact != known.get(topic)]
