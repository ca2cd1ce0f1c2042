"""The work that must stay off the event loop.

There is no queue to lose: each job finds in the database what is still to do. So a worker may
die at any moment, and several may run at once.
"""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

from django.contrib.sessions.backends.db import SessionStore
from django.db import close_old_connections
from django.db.models import Count, Min
from django.utils import timezone

from games.accounts.deletion import remove_idle_guests
from games.cards.building.computer.warming import warm_up_planning
from games.cards.computer.warming import warm_up
from games.cards.engine.rules import HEADLINE, VARIANTS
from games.cards.solver.verdict import Difficulty
from games.coach.advising import advise_once
from games.coach.searching import search_once
from games.daily.days import DAY, days_from, last_open_day, open_days
from games.daily.picking import pick_missing, pick_wanted
from games.deals.pool import demand, top_up, top_up_rivals
from games.fairplay.examining import examine_a_game
from games.fairplay.pairs import list_trading_pairs
from games.fairplay.previews import list_previewers
from games.operations.health import WORKER_HEARTBEAT_SECONDS, send_worker_heartbeat
from games.puzzles.supply import examine_a_mistake, mine_a_puzzle
from games.races.models import Race
from games.web.limits.services import forget_old_windows
from games.web.outages import OUTAGE
from games.web.repeats import forget_old_submissions

logger = logging.getLogger(__name__)

# How long before a day opens its dailies are picked: the headline games', and the others'.
HEADLINE_AHEAD, OTHERS_AHEAD = 3 * DAY, DAY / 4

_every_game_can_start = Event()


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
    """The most urgent first: whatever somebody waits for, then what each game needs to open."""
    warm_up(*HEADLINE)  # The solver first, since a second worker may be compiling the rest.
    days = open_days(timezone.now())
    if (
        _prove_for_a_race()
        or top_up(floor=4, among=HEADLINE)
        or pick_missing(days, among=HEADLINE)
        or top_up(floor=1, among=HEADLINE, grades=[Difficulty.EASY])  # For a first practice.
        or pick_missing(days)
        or top_up(floor=1)
    ):
        return True
    _every_game_can_start.set()
    return top_up()


def prepare_a_rival() -> bool:
    warm_up(*HEADLINE)
    racing = Race.objects.filter(finished_at=None).values_list("variant", flat=True).distinct()
    return top_up_rivals(played={*racing, *demand()})


def prepare_a_puzzle() -> bool:
    _every_game_can_start.wait()
    return examine_a_mistake() or mine_a_puzzle()


def pick_a_day_ahead() -> bool:
    _every_game_can_start.wait()
    now = timezone.now()
    coming = days_from(last_open_day(now), last_open_day(now + HEADLINE_AHEAD))
    return pick_missing(coming, among=HEADLINE) or pick_missing(open_days(now + OTHERS_AHEAD))


def pick_a_wanted_day() -> bool:
    _every_game_can_start.wait()
    return pick_wanted()


def clean_up() -> bool:
    now = timezone.now()
    forget_old_windows(now)
    forget_old_submissions(now)
    SessionStore.clear_expired()
    return remove_idle_guests(now) > 0


# Each job has a thread (the solver lets go of the GIL), so none waits for another to run out of
# work. It returns whether it found any. If not, it is run again after this many seconds.
JOBS = [
    (prove_a_deal, 2),
    (prepare_a_rival, 2),
    (prepare_a_puzzle, 5),
    (pick_a_day_ahead, 600),
    (pick_a_wanted_day, 1),
    (advise_once, 0.25),
    (search_once, 0.5),
    (examine_a_game, 10),
    (list_trading_pairs, 3600),
    (list_previewers, 3600),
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
