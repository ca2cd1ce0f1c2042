"""The work that must stay off the event loop.

There is no queue to lose: each chore finds in the database what is still to do. So a worker may
die at any moment, and several may run at once.
"""

import logging
import time
from collections.abc import Callable
from threading import Thread

from django.contrib.sessions.backends.db import SessionStore
from django.db import close_old_connections
from django.utils import timezone

from games.accounts.services import remove_idle_guests
from games.coach.searching import search_once
from games.daily.days import day_of
from games.daily.picking import pick_next
from games.deals.pool import top_up
from games.engine.rules import HEADLINE
from games.limits.services import forget_old_windows
from games.web.outages import OUTAGE
from games.web.repeats import forget_old_submissions

logger = logging.getLogger(__name__)

DAYS_AHEAD = 3


def prove_a_deal() -> bool:
    """The most pressing first, so that the headline games open without waiting for the rest."""
    today = day_of(timezone.now())
    return (
        top_up(floor=4, among=HEADLINE)
        or pick_next(today, days=1)
        or top_up(floor=1)
        or pick_next(today, days=1 + DAYS_AHEAD)
        or top_up()
    )


def tidy_up() -> bool:
    now = timezone.now()
    forget_old_windows(now)
    forget_old_submissions(now)
    SessionStore.clear_expired()
    return remove_idle_guests(now) > 0


# Each chore has a thread (the solver lets go of the GIL). It says whether it found work, and
# rests for so many seconds when it did not.
CHORES = [(prove_a_deal, 0.5), (search_once, 0.2), (tidy_up, 3600)]


def _keep_at(chore: Callable[[], bool], rest: float) -> None:
    while True:
        try:
            pause = 0 if chore() else rest
        except OUTAGE as error:
            logger.warning("The database failed %s: %s", chore.__name__, error)
            pause = 1
        except Exception:
            logger.exception("%s failed", chore.__name__)
            pause = 5
        close_old_connections()
        time.sleep(pause)


def start() -> None:
    for chore, rest in CHORES:
        Thread(target=_keep_at, args=(chore, rest), name=chore.__name__, daemon=True).start()
