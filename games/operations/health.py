"""Whether every game can be started, and whether a worker is running."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime

from django.utils import timezone

from games.cards.engine.rules import VARIANTS, Rules
from games.daily.days import open_days
from games.daily.models import Daily
from games.deals.models import PROOF_VERSION, Deal
from games.live.heartbeat import heartbeat
from games.live.threads import in_thread
from games.operations.models import WorkerHeartbeat
from games.web.gate import Application, Message, Receive, Send, answer
from games.web.outages import OUTAGE

WORKER_HEARTBEAT_SECONDS = 20


def send_worker_heartbeat() -> bool:
    """A job of the worker. It never has more work waiting."""
    WorkerHeartbeat.objects.update_or_create(id=1, defaults={"at": timezone.now()})
    return False


def missing(now: datetime, games: Collection[Rules]) -> list[str]:
    """What the worker has yet to prepare. A pool that empties later does not count."""
    days = open_days(now)
    dailies = Counter(Daily.objects.filter(date__in=days).values_list("variant", flat=True))
    # A query for each game stops at its first row, where one for all would read every deal.
    others = Deal.objects.filter(daily=None, proof_version=PROOF_VERSION).exclude(solution="")
    return [f"today's {rules.name}" for rules in games if dailies[rules.id] < len(days)] + [
        f"deals of {rules.name}" for rules in games if not others.filter(variant=rules.id).exists()
    ]


def with_health_check(application: Application) -> Application:
    """Answers /healthz ahead of Django, since a proxy does not ask by the site's host name.

    Once ready it asks only that moves can be stored, so a lost worker does not take the site down.
    """
    awaited: Collection[Rules] = VARIANTS.values()

    async def checked(scope: Message, receive: Receive, send: Send) -> None:
        nonlocal awaited
        if scope["path"] != "/healthz":
            return await application(scope, receive, send)
        try:
            await heartbeat.send()
            waiting = await in_thread(missing, timezone.now(), awaited) if awaited else []
        except OUTAGE:
            waiting = ["the database"]
        if waiting:
            return await answer(send, 503, f"Waiting for {', '.join(waiting)}.")
        awaited = ()
        await answer(send, 200, "Ready.")

    return checked
