"""The work that must stay off the event loop.

There is no queue to lose: each job finds in the database what is still to do. So a worker may
die at any moment, and several may run at once.
"""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from django.contrib.sessions.backends.db import SessionStore
from django.db import close_old_connections
from django.db.models import Count, Min
from django.utils import timezone

from games.accounts.deletion import remove_idle_guests
from games.cards.computer.warming import warm_up, warm_up_planning
from games.cards.engine.rules import HEADLINE, VARIANTS
from games.cards.solver.verdict import Difficulty
from games.coach.advising import advise_once
from games.coach.searching import search_once
from games.daily.days import DAY, archive_days, days_from, last_open_day, open_days
from games.daily.picking import add_missing_par, pick_missing
from games.deals.pool import top_up, top_up_rivals
from games.fairplay.examining import examine_a_game
from games.fairplay.pairs import list_trading_pairs
from games.operations.health import WORKER_HEARTBEAT_SECONDS, missing, send_worker_heartbeat
from games.puzzles.supply import examine_a_mistake, mine_a_puzzle
from games.races.models import Race
from games.web.limits.services import forget_old_windows
from games.web.outages import OUTAGE
from games.web.repeats import forget_old_submissions

logger = logging.getLogger(__name__)

DAYS_AHEAD = 3


def _prove_for_a_race() -> bool:
    """For the game whose racers have waited longest, unless its pool has enough for them."""
    waiting = Race.objects.filter(finished_at=None, deal=None, seats__ready=True)
    games = waiting.values("variant").annotate(
        races=Count("id", distinct=True), since=Min("created_at")
    )
    return any(
        top_up(floor=game["races"], among=(VARIANTS[game["variant"]],))
        for game in games.order_by("since")
    )


def prove_a_deal() -> bool:
    """The most urgent first: waiting races, then what the headline games need to open."""
    warm_up()  # The solver first, since a second worker may be compiling the rest.
    now = timezone.now()
    last = last_open_day(now)
    return (
        _prove_for_a_race()
        or top_up(floor=4, among=HEADLINE)
        or pick_missing(open_days(now), among=HEADLINE)
        or top_up(floor=1, among=HEADLINE, grades=[Difficulty.EASY])  # For a first practice.
        or mine_a_puzzle(spare=2, among=HEADLINE)
        or pick_missing(open_days(now))
        or top_up(floor=1)
        or mine_a_puzzle(spare=2)
        or examine_a_mistake()
        or pick_missing(days_from(last + DAY, last + DAYS_AHEAD * DAY))
        or top_up(floor=6)
        or pick_missing(archive_days(now), among=HEADLINE)
        or mine_a_puzzle(spare=10)
        or top_up()
        or pick_missing(archive_days(now))
        or mine_a_puzzle()
        or examine_a_game()
    )


def prepare_a_rival() -> bool:
    """But for the first of each headline game, these wait until every game can be started."""
    warm_up()
    return top_up_rivals(HEADLINE, floor=1) or (
        not missing(timezone.now(), VARIANTS.values()) and top_up_rivals()
    )


def clean_up() -> bool:
    now = timezone.now()
    forget_old_windows(now)
    forget_old_submissions(now)
    SessionStore.clear_expired()
    return remove_idle_guests(now) > 0


# Each job has a thread (the solver lets go of the GIL). It returns whether it found work. If
# it found none, it is run again after this many seconds.
JOBS = [
    (prove_a_deal, 2),
    (prepare_a_rival, 2),
    (add_missing_par, 3600),
    (advise_once, 0.1),
    (search_once, 0.2),
    (list_trading_pairs, 3600),
    (clean_up, 3600),
    (send_worker_heartbeat, WORKER_HEARTBEAT_SECONDS),
]


def _repeat(job: Callable[[], bool], idle_seconds: float) -> None:
    while True:
        try:
            pause = 0 if job() else idle_seconds
        except OUTAGE as error:
            logger.warning("The database failed %s: %s", job.__name__, error)
            pause = 1
        except Exception:
            logger.exception("%s failed", job.__name__)
            pause = 5
        close_old_connections()
        time.sleep(pause)


def start() -> None:
    for job, idle_seconds in JOBS:
        Thread(target=_repeat, args=(job, idle_seconds), name=job.__name__, daemon=True).start()


def share_first_start() -> None:
    """Does what a start waits for, from the other end, so as to meet a worker in the middle."""
    warm_up_planning()
    backwards = (*reversed(VARIANTS.values()),)
    days = open_days(timezone.now())
    with suppress(*OUTAGE):  # The worker will do it all.
        while (
            pick_missing(days, among=HEADLINE[::-1])
            or pick_missing(days, among=backwards)
            or top_up(floor=1, among=backwards)
        ):
            pass
