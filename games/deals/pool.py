"""Keeping the pool full. This searches, so only the worker imports it."""

import secrets
from collections import Counter

from django.db.models import Count

from games.deals.models import Deal
from games.deals.services import store
from games.engine.rules import HEADLINE, VARIANTS, Rules
from games.solver.prove import prove
from games.solver.verdict import Difficulty


def _target(rules: Rules) -> int:
    """For each grade. About a third of a game's proved deals have each."""
    return 100 if rules in HEADLINE else 10


def top_up(floor: int | None = None, among: tuple[Rules, ...] = (*VARIANTS.values(),)) -> bool:
    """Proves one deal for the game that has fewest, if any is short of `floor` or of its target."""
    rows = Deal.objects.filter(in_pool=True).values_list("variant", "difficulty")
    stock = Counter({(game, grade): n for game, grade, n in rows.annotate(n=Count("*"))})

    def held(rules: Rules) -> int:
        return sum(stock[rules.id, grade] for grade in Difficulty)

    def is_short(rules: Rules) -> bool:
        if floor is not None:
            return held(rules) < floor
        return any(stock[rules.id, grade] < _target(rules) for grade in Difficulty)

    rules = min(filter(is_short, among), key=lambda r: held(r) / _target(r), default=None)
    if rules:
        proof = prove(rules, secrets.token_hex(16))
        # Or the grades that nobody asks for would pile up for ever.
        if stock[rules.id, proof.difficulty] < 2 * _target(rules):
            store(proof, in_pool=True)
    return rules is not None
