"""The queue for quick races. It is rows in the database, so every process shares it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext_noop

from games.cards.engine.rules import VARIANTS, Rules
from games.live.changes import save_changes
from games.live.models import KEPT, Presence
from games.players.models import Player
from games.players.services import lock_players
from games.races.events import (
    GONE,
    length_event,
    queue_lengths,
    queues,
    ticket_event,
    tickets,
    waiting_tickets,
)
from games.races.models import BOTS, Race, Ticket
from games.races.services.leaving import excuse_last_games
from games.races.services.lifecycle import open_race
from games.races.services.rating import rating_of
from games.races.services.seating import seat_players
from games.races.skill import pairs
from games.web.ids import new_id
from games.web.limits.services import Limit

QUEUEINGS = Limit(gettext_noop("Too many quick races."), 120, 600)
ANSWER_WITHIN = timedelta(seconds=15)
QUICK_TERMS = {"first_move_ms": 45_000, "wait_seconds": 30, "listed": True, "ratable": True}

# Each is given the ids of the players who wait, and gives any two of them who must not be paired.
kept_apart: list[Callable[[list[str]], Iterable[tuple[str, str]]]] = []


def enqueue(player: Player, rules: Rules, now: datetime, asks: bool = False) -> Ticket:
    """A player waits in one place at a time, so this takes the place of any other ticket."""
    QUEUEINGS.spend(player.id, now)
    ticket = Ticket(player=player, variant=rules.id, is_bot=player.is_bot, asks=asks)
    ticket.rating, ticket.created_at, ticket.heard_at = rating_of(player, rules.id), now, now
    # Someone whose connection dropped just as they were paired is still expected.
    paired = player.seats.filter(
        done=False,
        race__kind=Race.Kind.QUICK,
        race__variant=rules.id,
        race__starts_at=None,
        race__previous=None,
    )
    with transaction.atomic():
        lock_players(player.id)
        for earlier in Ticket.objects.filter(player=player).select_for_update():
            tickets.publish_on_commit(earlier.id, GONE)
            earlier.delete()
        ticket.seat = next(iter(paired), None)
        ticket.save(force_insert=True)
    return next((each for each in pair_up(ticket.queue, now) if each == ticket), ticket)


def leave(ticket: Ticket, now: datetime, was_paired: bool = False) -> None:
    Ticket.objects.filter(id=ticket.id).delete()
    if not was_paired:
        pair_up(ticket.queue, now)  # A rival may be waiting for its answer.


@transaction.atomic
def pair_up(queue: str, now: datetime, accepting: str = "") -> list[Ticket]:
    """Takes every ticket that waits as far as it can go, and gives them.

    `accepting` is the id of one whose player accepts the match that it has.
    """
    rules = VARIANTS[queue.removesuffix(BOTS)]
    live = waiting_tickets(now).filter(variant=rules.id, is_bot=queue.endswith(BOTS))
    locked = live.select_for_update(no_key=True, of=["self"]).order_by("id")
    waiting = list(locked.select_related("player"))
    for ticket in waiting:
        if ticket.id == accepting and ticket.answer_by and now < ticket.answer_by:
            ticket.accepted = True
    for two in _matches(waiting):
        if len(two) < 2 or not all(each.accepted for each in two):
            _drop_if_off(two, waiting, now)
    _match_free([ticket for ticket in waiting if not ticket.match], now)
    for two in _matches(waiting):
        if all(each.accepted for each in two):
            _seat(two, rules, now)
    for ticket in waiting:
        if ticket.changes():
            ticket.version += 1
            tickets.publish_on_commit(ticket.id, ticket_event(ticket))
    save_changes(waiting)
    queues.publish_on_commit(queue, length_event(sum(not each.match for each in waiting)))
    return waiting


def _matches(waiting: list[Ticket]) -> list[list[Ticket]]:
    by_match = defaultdict(list)
    for ticket in waiting:
        by_match[ticket.match].append(ticket)
    return [two for match, two in by_match.items() if match]


def _drop_if_off(two: list[Ticket], waiting: list[Ticket], now: datetime) -> None:
    """Once one has gone or has not answered in time, the other waits again."""
    is_late = bool(two[0].answer_by and two[0].answer_by <= now)
    for ticket in two if is_late or len(two) < 2 else []:
        if is_late and not ticket.accepted:
            waiting.remove(ticket)
            tickets.publish_on_commit(ticket.id, GONE)
            ticket.delete()
        else:
            ticket.match, ticket.answer_by, ticket.accepted = "", None, False


def _match_free(free: list[Ticket], now: datetime) -> None:
    ids = [ticket.player_id for ticket in free]
    apart = blocked_pairs(ids)
    waits = [(ticket.rating, (now - ticket.created_at).total_seconds()) for ticket in free]
    for pair in pairs(waits, lambda a, b: {ids[a], ids[b]} not in apart):
        match = new_id()
        for ticket in (free[index] for index in pair):
            ticket.match, ticket.answer_by = match, now + ANSWER_WITHIN
            ticket.accepted = not ticket.asks


def _seat(two: list[Ticket], rules: Rules, now: datetime) -> None:
    excuse_last_games([ticket.player_id for ticket in two], now)
    with open_race(rules, Race.Kind.QUICK, now, rated=True, **QUICK_TERMS) as roster:
        seats = seat_players(roster, [ticket.player for ticket in two])
    for ticket, seat in zip(two, seats, strict=True):
        ticket.seat = seat


def blocked_pairs(player_ids: list[str]) -> set[frozenset[str]]:
    finders = kept_apart if len(player_ids) > 1 else []
    return {frozenset(two) for find in finders for two in find(player_ids)}


def pair_everyone(now: datetime) -> None:
    """A job: the gap in rating that a player accepts widens as they wait."""
    for queue, length in queue_lengths(with_bots=True).items():
        if length > 1:
            pair_up(queue, now)


def move_to_bots_queue(player: Player) -> None:
    """For an account that has just become a bot."""
    Ticket.objects.filter(player=player).update(is_bot=True)


def forget_absentees(now: datetime) -> None:
    """A job, for the leases that nobody ended."""
    for model in Ticket, Presence:
        model.objects.filter(heard_at__lt=now - KEPT).delete()
