"""The site's own tournaments. Each schedule has one waiting, which has taken no deal."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from math import ceil, gcd

from django.db import transaction
from django.db.models import Exists, OuterRef

from games.cards.engine.rules import HEADLINE, VARIANTS, Rules
from games.races.minutes import usual_minutes
from games.tournaments.models import MOST_MINUTES, Schedule, Tournament
from games.tournaments.services.lifecycle import delete, lock_tournament, store
from games.web.refusals import NotFound

HOUR = timedelta(hours=1)
A_MONDAY = datetime(2024, 1, 1, tzinfo=UTC)
SHORT_GAME_MINUTES = 5  # A schedule's rounds are for a game with this usual limit, or less.
TWO_DECKS_TAKE = 3  # Times as long as one.
GUESTS = "klondike", "freecell", "pyramid", "spider-1", "tripeaks"  # The well-known games.


def _usual_turns() -> list[str]:
    """Steve and Stewart twice each, and then one of the guests."""
    headline = [rules.id for rules in HEADLINE]
    return [id for guest in GUESTS if guest in VARIANTS for id in (*headline * 2, guest)]


def _hours_of_the_week(schedule: Schedule) -> list[int]:
    return [
        day * 24 + hour
        for day in range(7)
        for hour in range(24)
        if schedule.weekday in (None, day) and schedule.hour in (None, hour)
    ]


def next_turn(schedule: Schedule, now: datetime) -> tuple[datetime, Rules]:
    """The time and the game of its first tournament after now."""
    hours, first = _hours_of_the_week(schedule), A_MONDAY + timedelta(minutes=schedule.minute)
    weeks, hour = divmod((now - first) // HOUR, 7 * 24)
    turn = weeks * len(hours) + sum(each <= hour for each in hours)
    weeks, index = divmod(turn, len(hours))
    variants = [each for each in schedule.variants if each in VARIANTS] or _usual_turns()
    if schedule.hour is None and gcd(24, len(variants)) > 1:
        turn = sum(divmod(turn, 24))  # Or some games would never come at some hours of the day.
    at = first + timedelta(weeks=weeks, hours=hours[index])
    return at, VARIANTS[variants[turn % len(variants)]]


def _next_tournament(schedule: Schedule, now: datetime) -> Tournament:
    starts_at, rules = next_turn(schedule, now)
    longest = TWO_DECKS_TAKE if rules.decks > 1 else 1  # For games that an operator has chosen.
    takes = longest if schedule.variants else ceil(usual_minutes(rules) / SHORT_GAME_MINUTES)
    rounds = max(schedule.rounds // takes, 1)
    return Tournament(
        schedule=schedule,
        name=schedule.name,
        variant=rules.id,
        rounds=rounds,
        minutes=min(schedule.rounds * schedule.minutes // rounds, MOST_MINUTES),
        break_seconds=schedule.break_seconds,
        fill_to=schedule.fill_to,
        listed=True,
        starts_at=starts_at,
        created_at=now,
    )


def plan_tournaments(now: datetime) -> None:
    """A job."""
    planned = Tournament.objects.filter(schedule=OuterRef("id"), starts_at__gt=now)
    for schedule in Schedule.objects.filter(~Exists(planned), is_active=True):
        _plan(schedule.id, now)


@transaction.atomic
def _plan(schedule_id: int, now: datetime) -> None:
    active = Schedule.objects.filter(id=schedule_id, is_active=True)
    if schedule := active.select_for_update(no_key=True).first():
        tournament = _next_tournament(schedule, now)
        if not schedule.tournaments.filter(starts_at=tournament.starts_at).exists():
            store(tournament)


def drop_unjoined(schedule: Schedule, now: datetime) -> None:
    """For when the operator changes or stops it. One that has players goes ahead as announced."""
    for id in schedule.tournaments.filter(started_at=None).values_list("id", flat=True):
        with suppress(NotFound), lock_tournament(id, now) as tournament:
            if not tournament.entries.exists():
                delete(tournament)


def replan(schedule: Schedule, now: datetime) -> None:
    drop_unjoined(schedule, now)
    _plan(schedule.id, now)
