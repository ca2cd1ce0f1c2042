"""Choosing each day's deal ahead of time. This searches, so only the worker imports it."""

from datetime import date, timedelta

from django.db import IntegrityError, transaction
from django.utils.crypto import salted_hmac

from games.daily.days import close_of
from games.daily.models import Daily
from games.deals.services import store
from games.engine.rules import VARIANTS, Rules
from games.solver.prove import prove


def seed_of(rules: Rules, day: date) -> str:
    return salted_hmac("daily", f"{day}:{rules.id}", algorithm="sha256").hexdigest()[:32]


def pick_next(today: date, days: int, among: tuple[Rules, ...] = (*VARIANTS.values(),)) -> bool:
    """Picks the first daily missing from so many days, and says whether there was one."""
    stored = set(Daily.objects.filter(date__gte=today).values_list("date", "variant"))
    for day in (today + timedelta(days=ahead) for ahead in range(days)):
        for rules in among:
            if (day, rules.id) not in stored:
                _pick(rules, day)
                return True
    return False


def _pick(rules: Rules, day: date) -> None:
    proof = prove(rules, seed_of(rules, day))
    try:
        with transaction.atomic():
            deal = store(proof, opens_at=close_of(day))
            Daily.objects.create(variant=rules.id, date=day, deal=deal)
    except IntegrityError:
        pass  # Another worker has just stored the same deal.
