"""The computer's runs, which the worker stores ahead, and the deals kept ready with them.

Nothing here searches, so a race against the computer starts at once.
"""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from games.cards.engine.history import History
from games.cards.engine.rules import Rules
from games.deals.models import ComputerRun, Deal, Log, RivalDeal

# So many unseen deals are left for rooms and tournaments, which can reuse none.
RESERVE = 2
# A player alone is given one of the deals that were last used, up to so many.
RECENT = 50


def store_run(deal: Deal, level: int, log: Log, first_try: int | None = None) -> ComputerRun:
    """The engine replays the moves first. A run that is stored already stays as it is."""
    moves = [move for move, _ in log]
    fields = {
        "moves": " ".join(map(str, moves)),
        "times": [at_ms for _, at_ms in log],
        "first_try": len(log) if first_try is None else first_try,
        "won": History(deal.position, moves).position.is_won,
    }
    return ComputerRun.objects.get_or_create(deal=deal, level=level, defaults=fields)[0]


def run_log(deal_id: str, level: int, allows_undo: bool = True) -> Log:
    """A level's timed moves on a deal from `take_unseen` or `take_for_one`. They never change."""
    return ComputerRun.objects.get(deal_id=deal_id, level=level).log(allows_undo)


def par_of(deal_id: str) -> ComputerRun | None:
    """The run of the weakest level that wins a deal, whose time is the par. None without one."""
    return pars_of([deal_id]).get(deal_id)


def pars_of(deal_ids: Iterable[str]) -> dict[str, ComputerRun]:
    wins = ComputerRun.objects.filter(deal__in=deal_ids, won=True).defer("moves")
    return {run.deal_id: run for run in wins.order_by("-level")}


def unseen(rules: Rules) -> QuerySet[RivalDeal]:
    return RivalDeal.objects.filter(variant=rules.id, used_at=None)


def _first_unseen(rules: Rules) -> RivalDeal | None:
    return unseen(rules).select_for_update(skip_locked=True).first()


@transaction.atomic(savepoint=False)
def take_unseen(rules: Rules) -> Deal | None:
    """A deal with a run at every level, that nobody has seen and nobody else will get."""
    if not (kept := _first_unseen(rules)):
        return None
    deal = kept.deal
    kept.delete()
    return deal


@transaction.atomic(savepoint=False)
def take_for_one(rules: Rules, had: QuerySet[Deal], now: datetime) -> Deal | None:
    """A deal with a run at every level, for someone who races the computer alone.

    Once unseen deals run low it is one that such a race has used, if possible one that the player
    has not `had` and whose first race is over. It is None only until a game's first is stored.
    """
    used = RivalDeal.objects.filter(variant=rules.id, used_at__isnull=False)
    kept = _first_unseen(rules) if unseen(rules).count() > RESERVE else None
    if not kept:
        recent = list(used.select_related("deal").order_by("-used_at")[:RECENT])
        known = set(had.filter(id__in=[each.pk for each in recent]).values_list("id", flat=True))
        kept = min(
            recent,
            key=lambda each: (each.pk in known, not each.deal.is_open(now), each.used_at),
            default=None,
        )
    if not (kept := kept or _first_unseen(rules)):
        return None
    kept.used_at = now
    kept.save(update_fields=["used_at"])
    return kept.deal
