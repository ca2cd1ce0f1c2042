"""Keeping deals ready. This searches, so only the worker imports it."""

import secrets
from collections import Counter
from collections.abc import Collection

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from games.cards.computer.levels import LEVELS
from games.cards.computer.prove import prove_fair
from games.cards.computer.runs import run
from games.cards.engine.rules import HEADLINE, VARIANTS, Rules
from games.cards.solver.verdict import Difficulty
from games.deals.models import RivalDeal
from games.deals.rivals import store_run
from games.deals.services import pool_target, pooled, store, used_lately

GAMES = (*VARIANTS.values(),)


def demand() -> Counter[str]:
    """How many deals of each game were used lately."""
    used = used_lately(timezone.now(), *GAMES)
    return Counter(dict(used.values_list("variant").annotate(Count("id"))))


def top_up(
    floor: int | None = None,
    among: tuple[Rules, ...] = GAMES,
    grades: Collection[Difficulty] = (*Difficulty,),
) -> bool:
    """Proves one deal for the game that has fewest, if any is short of `floor` or of its target.

    Only deals of these grades are counted and proved.
    """
    stock = pooled(*among).values_list("variant", "difficulty").annotate(Count("id"))
    counts = Counter({(game, grade): count for game, grade, count in stock})
    ready = {rules: sum(counts[rules.id, grade] for grade in grades) for rules in among}
    if floor:
        wanted = {rules: grades for rules in among if ready[rules] < floor}
    else:
        used = demand()
        wanted = {
            rules: [g for g in grades if counts[rules.id, g] < pool_target(rules, used[rules.id])]
            for rules in among
        }
    if rules := min(filter(wanted.get, among), key=ready.__getitem__, default=None):
        store(prove_fair(rules, secrets.token_hex(16), wanted[rules]), in_pool=True)
    return rules is not None


def top_up_rivals(played: Collection[str]) -> bool:
    """Stores a deal with a run at each level for the game that has fewest, if any is short.

    A game that is not among those being `played` needs none, or one if it is a headline game.
    """
    unseen = RivalDeal.objects.filter(used_at=None).values_list("variant").annotate(Count("pk"))
    ready = Counter(dict(unseen))

    def is_short(rules: Rules) -> bool:
        idle, busy = (1, 8) if rules in HEADLINE else (0, 4)
        return ready[rules.id] < (busy if rules.id in played else idle)

    if not (rules := min(filter(is_short, GAMES), key=lambda each: ready[each.id], default=None)):
        return False
    # Beginners race these, and the weak levels would hardly start on a hard deal.
    proof = prove_fair(rules, secrets.token_hex(16), (Difficulty.EASY, Difficulty.MEDIUM))
    runs = {level: run(proof.position, level) for level in LEVELS}
    with transaction.atomic():
        deal = store(proof)
        for level, (log, first_try, _) in runs.items():
            store_run(deal, level, log, first_try)
        RivalDeal.objects.create(deal=deal, variant=rules.id)
    return True
