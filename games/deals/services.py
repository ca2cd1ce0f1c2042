"""Storing deals, taking them from the pool, and finding one by its link."""

import secrets
from datetime import datetime, timedelta
from functools import lru_cache

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.cards.engine.notation import write_position
from games.cards.engine.position import Position
from games.cards.engine.rules import HEADLINE, Rules
from games.cards.engine.shuffle import deal
from games.cards.solver.verdict import Difficulty, Proof
from games.deals.models import PROOF_VERSION, Deal
from games.web.refusals import NotFound, TryLater

# With fewer open deals than this to reuse, as on a new site, practice may take from the reserve.
FEWEST_TO_REUSE = 3

DEMAND_LASTS = timedelta(days=1)


class NoDealYet(TryLater):
    title = gettext_lazy("Still shuffling")

    def __init__(self, rules: Rules) -> None:
        words = _("A deal of %(game)s is being proved. Try again in a moment.")
        super().__init__(words % {"game": _(rules.name)}, 2)


def store(proof: Proof, *, in_pool: bool = False, opens_at: datetime | None = None) -> Deal:
    return Deal.objects.create(
        variant=proof.position.rules.id,
        cards=write_position(proof.position),
        seed=proof.seed,
        solution=" ".join(map(str, proof.solution)),
        difficulty=proof.difficulty,
        in_pool=in_pool,
        opens_at=opens_at,
    )


def plain_shuffle(rules: Rules, now: datetime) -> Deal:
    seed = secrets.token_hex(16)
    cards = write_position(deal(rules, seed))
    return Deal.objects.create(variant=rules.id, cards=cards, seed=seed, opens_at=now)


def pooled(*games: Rules, difficulty: str = "") -> QuerySet[Deal]:
    # Without the list of grades, SQLite takes another index and reads every deal of the game.
    return Deal.objects.filter(
        in_pool=True,
        variant__in=[rules.id for rules in games],
        proof_version=PROOF_VERSION,
        difficulty__in=[difficulty] if difficulty else ["", *Difficulty],
    )


@transaction.atomic(savepoint=False)
def take(rules: Rules, difficulty: str = "", opens_at: datetime | None = None) -> Deal | None:
    """A proved deal that nobody has seen and nobody else will get, or None if the pool has none."""
    free = pooled(rules, difficulty=difficulty).select_for_update(skip_locked=True, no_key=True)
    if taken := free.first():  # By id, which is random, so that no grade goes first.
        taken.in_pool, taken.opens_at = False, opens_at
        taken.save(update_fields=["in_pool", "opens_at"])
    return taken


def used_lately(now: datetime, *games: Rules) -> QuerySet[Deal]:
    """Demand: the deals that practice and races have opened in the last day."""
    lately = Deal.objects.filter(opens_at__range=(now - DEMAND_LASTS, now), daily=None)
    return lately.filter(variant__in=[rules.id for rules in games])


def pool_target(rules: Rules, demand: int) -> int:
    """How many deals of each grade the worker keeps ready."""
    return min(2 + demand, 100) if rules in HEADLINE else min(1 + demand, 10)


def race_reserve(rules: Rules, now: datetime) -> int:
    """Half of a full pool."""
    return pool_target(rules, used_lately(now, rules)[:100].count()) * len(Difficulty) // 2


def reusable_deals(rules: Rules, difficulty: str, now: datetime) -> QuerySet[Deal]:
    """The fair deals that are open, latest first: of one grade, or with "" of any.

    None is kept for races against the computer, which may deal it again at any time.
    """
    opened = Deal.objects.filter(variant=rules.id, proof_version=PROOF_VERSION, opens_at__lte=now)
    free = opened.filter(for_offline=False, rivaldeal=None)
    proved = free.exclude(solution="").order_by("-opens_at")
    return proved.filter(difficulty=difficulty) if difficulty else proved


def take_for_practice(rules: Rules, difficulty: str, now: datetime) -> Deal | None:
    """As `take`, but None once the pool is down to the reserve, since a race can reuse no deal."""
    is_low = pooled(rules).count() <= race_reserve(rules, now)
    if is_low and reusable_deals(rules, difficulty, now)[FEWEST_TO_REUSE - 1 :].exists():
        return None
    return take(rules, difficulty, opens_at=now)


@lru_cache(maxsize=256)  # All the players of a daily or a race ask for the same one.
def position_of(deal_id: str) -> Position:
    return Deal.objects.only("cards").get(id=deal_id).position


def open_deal(id: str, now: datetime) -> Deal:
    """A deal that is not open yet is refused just as one that does not exist."""
    if deal := Deal.objects.filter(id=id, opens_at__lte=now).first():
        return deal
    raise NotFound(_("There is no open deal at this link."))
