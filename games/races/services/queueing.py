"""The queue for quick races. It is rows in the database, so every process shares it."""

from collections.abc import Callable, Iterable
from datetime import datetime

from django.db import transaction

from games.cards.engine.rules import VARIANTS, Rules
from games.live.changes import save_changes
from games.live.models import KEPT, Presence
from games.players.models import Player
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
from games.races.services.lifecycle import open_race
from games.races.services.rating import rating_of
from games.races.services.seating import seat_players
from games.races.skill import pairs
from games.web.limits.services import Limit

QUEUEINGS = Limit("quick races", 120, 600)
QUICK_TERMS = {"first_move_ms": 45_000, "wait_seconds": 30, "listed": True, "ratable": True}

# Each is given the ids of the players who wait, and gives any two of them who must not be paired.
kept_apart: list[Callable[[list[str]], Iterable[tuple[str, str]]]] = []


def enqueue(player: Player, rules: Rules, now: datetime) -> Ticket:
    """A player waits in one place at a time, so this takes the place of any other ticket."""
    QUEUEINGS.spend(player.id, now)
    ticket = Ticket(player=player, variant=rules.id, is_bot=player.is_bot)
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
        list(Player.objects.filter(id=player.id).select_for_update(no_key=True).values("id"))
        for earlier in Ticket.objects.filter(player=player).select_for_update():
            tickets.publish_on_commit(earlier.id, GONE)
            earlier.delete()
        ticket.seat = next(iter(paired), None)
        ticket.save(force_insert=True)
    return next((each for each in pair_up(ticket.queue, now) if each == ticket), ticket)


def leave(ticket: Ticket) -> None:
    Ticket.objects.filter(id=ticket.id).delete()
    if not ticket.seat_id:
        queues.changed(ticket.queue)


@transaction.atomic
def pair_up(queue: str, now: datetime) -> list[Ticket]:
    """Gives the tickets that were waiting, with the seats of those that it has paired."""
    rules = VARIANTS[queue.removesuffix(BOTS)]
    live = waiting_tickets(now).filter(variant=rules.id, is_bot=queue.endswith(BOTS))
    locked = live.select_for_update(no_key=True, of=["self"]).order_by("id")
    waiting = list(locked.select_related("player"))
    ids = [ticket.player_id for ticket in waiting]
    apart = blocked_pairs(ids)
    waits = [(ticket.rating, (now - ticket.created_at).total_seconds()) for ticket in waiting]
    for pair in pairs(waits, lambda a, b: {ids[a], ids[b]} not in apart):
        two = [waiting[index] for index in pair]
        with open_race(rules, Race.Kind.QUICK, now, rated=True, **QUICK_TERMS) as roster:
            seats = seat_players(roster, [ticket.player for ticket in two])
        for ticket, seat in zip(two, seats, strict=True):
            ticket.seat = seat
            tickets.publish_on_commit(ticket.id, ticket_event(seat.race_id, seat.game_id))
    save_changes(waiting)
    queues.publish_on_commit(queue, length_event(sum(not each.seat_id for each in waiting)))
    return waiting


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
