"""Choosing each day's deal, and finding its par. This searches, so only the worker imports it."""

from collections.abc import Iterable, Sequence
from datetime import date

from django.db import IntegrityError, transaction
from django.utils.crypto import salted_hmac

from games.cards.computer.grade import grade
from games.cards.computer.prove import prove_fair
from games.cards.computer.runs import Run, runs_to_par
from games.cards.engine.rules import VARIANTS, Rules
from games.cards.solver.verdict import Difficulty
from games.daily.days import close_of
from games.daily.models import Daily, WantedDaily
from games.deals.models import Deal
from games.deals.rivals import store_run
from games.deals.services import store

# From Monday to Sunday.
WEEK = (*[Difficulty.EASY] * 2, *[Difficulty.MEDIUM] * 3, Difficulty.HARD, Difficulty.MEDIUM)


def seed_of(rules: Rules, day: date) -> str:
    return salted_hmac("daily", f"{day}:{rules.id}", algorithm="sha256").hexdigest()[:32]


def pick_missing(days: Sequence[date], among: tuple[Rules, ...] = (*VARIANTS.values(),)) -> bool:
    """Picks the first daily missing from these days, and says whether there was one."""
    stored = set(Daily.objects.filter(date__in=days).values_list("date", "variant"))
    for day in days:
        for rules in among:
            if (day, rules.id) not in stored:
                _pick(rules, day)
                return True
    return False


def _pick(rules: Rules, day: date) -> None:
    proof = prove_fair(rules, seed_of(rules, day), [WEEK[day.weekday()]])
    runs = list(runs_to_par(proof.position))
    try:
        with transaction.atomic():
            deal = store(proof, opens_at=close_of(day))
            _store_runs(deal, runs)
            Daily.objects.create(variant=rules.id, date=day, deal=deal)
    except IntegrityError:
        pass  # Another worker has just stored the same deal.


def _store_runs(deal: Deal, runs: Iterable[tuple[int, Run]]) -> None:
    for level, (log, first_try, _) in runs:
        store_run(deal, level, log, first_try)


def pick_wanted() -> bool:
    """Does the day that was asked for last, and says whether there was one."""
    if not (wanted := WantedDaily.objects.order_by("id").last()):
        return False
    if not pick_missing([wanted.date], among=(VARIANTS[wanted.variant],)):
        _add_par(Deal.objects.get(daily__variant=wanted.variant, daily__date=wanted.date))
    wanted.delete()
    return True


def _add_par(deal: Deal) -> None:
    """Its cards stay as they are, so it may be a deal that no level wins, and then has no par."""
    if deal.runs.exists():
        return
    deal.difficulty, runs = grade(deal.position), list(runs_to_par(deal.position))
    with transaction.atomic():
        deal.save(update_fields=["difficulty"])
        _store_runs(deal, runs)
        deal.game_set.exclude(ended_at=None).update(follow_up_due=True)  # To count against it.
