"""What time alone does to races, with or without anyone connected."""

import logging
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.deals.models import Deal
from games.live.heartbeat import heartbeat
from games.play.services import end_games
from games.races.models import LEASE, Race, Readiness, Seat, Ticket
from games.races.news import races
from games.races.services.settling import changing
from games.web.outages import OUTAGE
from games.web.refusals import NotFound

logger = logging.getLogger(__name__)

OFFLINE_AFTER = timedelta(seconds=8)  # Three missed pings, or two and a late write.
ABSENCE = timedelta(seconds=60)


def settle_due_races(now: datetime) -> None:
    """A tick. With nothing due it takes the same few queries, however many races are in play."""
    judged = heartbeat.judged_until(now)
    _mark_offline(judged)
    for id in _due(judged):
        try:
            with changing(id, now) as race:
                _end_absent_games(race, judged)
        except NotFound:
            continue  # It has just been deleted.
        except OUTAGE:
            raise
        except Exception:
            logger.exception("A race could not be settled")  # It must not hold up the others.


def _end_absent_games(race: Race, now: datetime) -> None:
    if race.starts_at:
        absent = race.seats.filter(done=False, heard_at__lte=now - ABSENCE)
        games = [seat.game_id for seat in absent.filter(game__ended_at=None) if seat.game_id]
        end_games(games, now)
        race.seats.filter(game__in=games).update(cut_off=Seat.CutOff.ABSENT)


def _due(now: datetime) -> set[str]:
    can_deal = Q(deal=None, variant__in=Deal.objects.filter(in_pool=True).values("variant"))
    due = Race.objects.filter(
        Q(due_at__lte=now) | Q(called_at__isnull=False) | can_deal, finished_at=None
    )
    is_ready = Exists(Readiness.objects.filter(seat=OuterRef("id"), renewed_at__gt=now - LEASE))
    waiting = Q(is_ready, ready=False) | Q(~is_ready, ready=True)
    racing = Q(heard_at__lte=now - ABSENCE) | Q(game__score__gte=F("deciding_score"))
    seats = Seat.objects.filter(
        Q(race__starts_at=None) & waiting
        | Q(race__starts_at__isnull=False) & racing
        | Q(game__ended_at__isnull=False),
        done=False,
    )
    return {*due.values_list("id", flat=True), *seats.values_list("race", flat=True)}


def _mark_offline(now: datetime) -> None:
    """For all races at once, since a whole network's racers may drop and return together."""
    is_quiet = Q(heard_at__lte=now - OFFLINE_AFTER)
    racers = Seat.objects.filter(done=False, game__isnull=False, race__starts_at__isnull=False)
    wrong = racers.filter(Q(is_quiet, offline=False) | Q(~is_quiet, offline=True))
    if not (found := dict(wrong.values_list("id", "race"))):
        return
    with transaction.atomic():
        changed = Race.objects.filter(id__in=found.values())
        in_order = changed.select_for_update(no_key=True).order_by("id")
        Race.objects.filter(id__in=in_order.values("id")).update(version=F("version") + 1)
        update_in_order(Seat.objects.filter(id__in=found, done=False), offline=is_quiet)
        races.changed(*found.values())


def record_presence(
    heard: Collection[int], ready: Collection[str], queued: Collection[str], now: datetime
) -> None:
    """For all of a process's sockets at once: seats heard from, and leases still good."""
    if heard:
        seats = Seat.objects.filter(id__in=heard, done=False, heard_at__lt=now)
        update_in_order(seats, heard_at=now)
    for model, ids in (Readiness, ready), (Ticket, queued):
        # One that is locked is being renewed or used up by someone else.
        free = model._default_manager.filter(id__in=ids).select_for_update(skip_locked=True)
        if ids:
            with transaction.atomic():
                model._default_manager.filter(id__in=free.values("id")).update(renewed_at=now)


def update_in_order(seats: QuerySet[Seat], **changes: Any) -> None:
    """Locks by id, as settling a race does, so the two cannot deadlock."""
    with transaction.atomic():
        in_order = seats.select_for_update(no_key=True, of=["self"]).order_by("id")
        Seat.objects.filter(id__in=in_order.values("id")).update(**changes)
