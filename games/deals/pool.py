"""Keeping deals ready. This searches, so only the worker imports it."""

import secrets
from collections import Counter
from collections.abc import Collection

from django.db import transaction

from games.cards.computer.levels import LEVELS
from games.cards.computer.prove import prove_fair
from games.cards.computer.runs import run
from games.cards.engine.rules import HEADLINE, VARIANTS, Rules
from games.cards.solver.verdict import Difficulty
from games.deals.models import PROOF_VERSION, RivalDeal
from games.deals.rivals import store_run, unseen
from games.deals.services import pool_target, store
from games.web import rows

_COUNTS = """
    SELECT variant, difficulty, count(*) FROM deals_deal
    WHERE in_pool AND proof_version = %s GROUP BY 1, 2
"""


def top_up(
    floor: int | None = None,
    among: tuple[Rules, ...] = (*VARIANTS.values(),),
    grades: Collection[Difficulty] = (*Difficulty,),
) -> bool:
    """Proves one deal for the game that has fewest, if any is short of `floor` or of its target.

    Only deals of these grades are counted and proved.
    """
    counts = Counter({(game, grade): n for game, grade, n in rows.fetch(_COUNTS, PROOF_VERSION)})

    def ready(rules: Rules) -> int:
        return sum(counts[rules.id, grade] for grade in grades)

    def is_short(rules: Rules) -> bool:
        if floor is not None:
            return ready(rules) < floor
        return any(counts[rules.id, grade] < pool_target(rules) for grade in grades)

    short = filter(is_short, among)
    rules = min(short, key=lambda each: ready(each) / pool_target(each), default=None)
    if rules:
        # Without a ceiling, the grades that nobody asks for would pile up for ever.
        wanted = [grade for grade in grades if counts[rules.id, grade] < 2 * pool_target(rules)]
        store(prove_fair(rules, secrets.token_hex(16), wanted or grades), in_pool=True)
    return rules is not None


def rival_target(rules: Rules) -> int:
    """How many unseen deals the worker keeps ready with the computer's runs."""
    return 8 if rules in HEADLINE else 4


def top_up_rivals(among: tuple[Rules, ...] = (*VARIANTS.values(),), floor: int = 0) -> bool:
    """Stores a deal with a run at each level for the game that has fewest, if any is short."""
    ready = {rules: unseen(rules).count() for rules in among}
    short = [rules for rules in among if ready[rules] < (floor or rival_target(rules))]
    if not short:
        return False
    rules = min(short, key=lambda each: ready[each] / rival_target(each))
    # Beginners race these, and the weak levels would hardly start on a hard deal.
    proof = prove_fair(rules, secrets.token_hex(16), (Difficulty.EASY, Difficulty.MEDIUM))
    runs = {level: run(proof.position, level) for level in LEVELS}
    with transaction.atomic():
        deal = store(proof)
        for level, (log, first_try, _) in runs.items():
            store_run(deal, level, log, first_try)
        RivalDeal.objects.create(deal=deal, variant=rules.id)
    return True
