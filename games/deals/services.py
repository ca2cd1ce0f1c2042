"""Storing deals, taking them from the pool, and finding one by its link."""

import secrets
from datetime import datetime
from functools import lru_cache

from django.db import transaction
from django.db.models import QuerySet

from games.cards.engine.notation import write_position
from games.cards.engine.position import Position
from games.cards.engine.rules import HEADLINE, Rules
from games.cards.engine.shuffle import deal
from games.cards.solver.verdict import Difficulty, Proof
from games.deals.models import PROOF_VERSION, Deal
from games.web import rows
from games.web.refusals import NotFound, TryLater

# With fewer open deals than this to reuse, as on a new site, practice may take from the reserve.
FEWEST_TO_REUSE = 3

# Without the list of grades, SQLite takes another index and reads every deal of the game.
_POOLED = f"in_pool AND variant = %s AND proof_version = {PROOF_VERSION} AND difficulty {rows.ANY}"
_ANY_GRADE = ["", *map(str, Difficulty)]


class NoDealYet(TryLater):
    title = "Still shuffling"

    def __init__(self, rules: Rules) -> None:
        super().__init__(f"A deal of {rules.name} is being proved. Try again in a moment.", 2)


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


@transaction.atomic(savepoint=False)
def take(rules: Rules, difficulty: str = "", opens_at: datetime | None = None) -> Deal | None:
    """A proved deal that nobody has seen and nobody else will get, or None if the pool has none."""
    # By id, which is random, so that no grade goes first.
    first = f"{_POOLED} ORDER BY id LIMIT 1 {rows.UNLESS_LOCKED}"
    if taken := rows.first(Deal, first, rules.id, [str(difficulty)] if difficulty else _ANY_GRADE):
        taken.in_pool, taken.opens_at = False, opens_at
        rows.update(taken, ["in_pool", "opens_at"])
    return taken


def pool_target(rules: Rules) -> int:
    """How many deals of each grade the worker keeps ready."""
    return 100 if rules in HEADLINE else 10


def race_reserve(rules: Rules) -> int:
    """Half of a full pool."""
    return pool_target(rules) * len(Difficulty) // 2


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
    [left] = rows.column(f"SELECT count(*) FROM deals_deal WHERE {_POOLED}", rules.id, _ANY_GRADE)
    is_low = left <= race_reserve(rules)
    if is_low and reusable_deals(rules, difficulty, now)[FEWEST_TO_REUSE - 1 :].exists():
        return None
    return take(rules, difficulty, opens_at=now)


@lru_cache(maxsize=256)  # All the players of a daily or a race ask for the same one.
def position_of(deal_id: str) -> Position:
    [deal] = rows.select(Deal, "id = %s", deal_id)
    return deal.position


def open_deal(id: str, now: datetime) -> Deal:
    """A deal that is not open yet is refused just as one that does not exist."""
    if deal := Deal.objects.filter(id=id, opens_at__lte=now).first():
        return deal
    raise NotFound("There is no open deal at this link.")
