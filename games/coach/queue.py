"""The inquiries that wait for the worker. It serves them one step at a time, hints first.

A hint's best visible move is served apart from these, so that it waits for no search.
"""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.coach.models import Inquiry
from games.players.models import Player
from games.web.limits.services import Limit
from games.web.refusals import TryLater

MOST_WAITING = 20  # Of each kind, so that reviews cannot crowd hints out.
MOST_DUE_ADVICE = 200
BUSY = gettext_noop("The coach is busy. Try again in a moment.")
CLAIM = timedelta(seconds=30)  # After this, a worker is taken to have died.
SEARCHES = Limit(gettext_noop("Too many searches."), 60, 600)


def waiting() -> QuerySet[Inquiry]:
    return Inquiry.objects.filter(asker__isnull=False)


def due_advice() -> QuerySet[Inquiry]:
    return Inquiry.objects.filter(advice_due=True)


def ask_for_advice(inquiry: Inquiry) -> None:
    """For a hint that is about to be saved. Raises TryLater."""
    if due_advice().count() >= MOST_DUE_ADVICE:
        raise TryLater(_(BUSY), 5)
    inquiry.advice_due = True


def join(inquiry: Inquiry, asker: Player, now: datetime) -> None:
    """Raises TryLater. Call it in a transaction."""
    if inquiry.kind == Inquiry.Kind.HINT:
        # The review keeps what it has proved, and goes on when it is next asked for.
        waiting().filter(asker=asker, kind=Inquiry.Kind.REVIEW).update(asker=None)
    if waiting().filter(asker=asker).exists():
        raise TryLater(_("The coach is still on your last question. Try again in a moment."), 2)
    if waiting().filter(kind=inquiry.kind).count() >= MOST_WAITING:
        raise TryLater(_(BUSY), 5)
    SEARCHES.spend(asker.id, now)
    inquiry.asker = asker
    inquiry.save(update_fields=["asker"] if inquiry.id else None)


def claim(now: datetime) -> Inquiry | None:
    """The next to serve. No other worker gets it until it is released, or the claim runs out."""
    free = waiting().exclude(claimed_until__gt=now).select_related("game__deal")
    for inquiry in free.order_by("kind", "searches", "id"):
        if _as_read(inquiry).update(searches=inquiry.searches + 1, claimed_until=now + CLAIM):
            inquiry.searches += 1
            return inquiry
    return None


def release(inquiry: Inquiry, **changes: Any) -> bool:
    """Stores a step's results, unless the inquiry has been replaced or claimed again since."""
    return bool(_as_read(inquiry).update(claimed_until=None, **changes))


def _as_read(inquiry: Inquiry) -> QuerySet[Inquiry]:
    return Inquiry.objects.filter(id=inquiry.id, searches=inquiry.searches)
