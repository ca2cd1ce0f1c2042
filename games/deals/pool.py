"""Keeping the pool full. This searches, so only the worker imports it."""

import secrets
from collections import Counter

from games.deals.services import pool_target, store
from games.engine.rules import VARIANTS, Rules
from games.solver.prove import prove
from games.solver.verdict import Difficulty
from games.web import rows

_COUNTS = "SELECT variant, difficulty, count(*) FROM deals_deal WHERE in_pool GROUP BY 1, 2"


def top_up(floor: int | None = None, among: tuple[Rules, ...] = (*VARIANTS.values(),)) -> bool:
    """Proves one deal for the game that has fewest, if any is short of `floor` or of its target."""
    counts = Counter({(game, grade): n for game, grade, n in rows.fetch(_COUNTS)})

    def ready(rules: Rules) -> int:
        return sum(counts[rules.id, grade] for grade in Difficulty)

    def is_short(rules: Rules) -> bool:
        if floor is not None:
            return ready(rules) < floor
        return any(counts[rules.id, grade] < pool_target(rules) for grade in Difficulty)

    short = filter(is_short, among)
    rules = min(short, key=lambda each: ready(each) / pool_target(each), default=None)
    if rules:
        proof = prove(rules, secrets.token_hex(16))
        # Without a ceiling, the grades that nobody asks for would pile up for ever.
        if floor is not None or counts[rules.id, proof.difficulty] < 2 * pool_target(rules):
            store(proof, in_pool=True)
    return rules is not None
