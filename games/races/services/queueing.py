"""The queue for quick races. It is rows in the database, so every process shares it."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

from django.db import transaction

from games.cards.engine.rules import VARIANTS, Rules
from games.players.models import Player
from games.races.events import queue_lengths, queues, tickets
from games.races.models import LEASE, Race, Ticket
from games.races.services.lifecycle import open_race
from games.races.services.rating import rating_of
from games.races.services.seating import seat_player
from games.races.skill import pairs
from games.web.limits.services import Limit

QUEUEINGS = Limit("quick races", 120, 600)
QUICK_TERMS = {"first_move_ms": 45_000, "wait_seconds": 30, "listed": True, "ratable": True}
FORGOTTEN_AFTER = timedelta(minutes=10)  # A killed process leaves its tickets behind.

# Each is given the ids of the players who wait, and gives any two of them who must not be paired.
kept_apart: list[Callable[[list[str]], Iterable[tuple[str, str]]]] = []


def enqueue(player: Player, rules: Rules, now: datetime) -> Ticket:
    """A player waits in one place at a time, so this takes the place of any other ticket."""
    QUEUEINGS.spend(player.id, now)
    with transaction.atomic():
        Player.objects.select_for_update(no_key=True).get(id=player.id)
        earlier = Ticket.objects.filter(player=player)
        tickets.changed(*(ticket.id for ticket in earlier.select_for_update()))
        earlier.delete()
        # Someone whose connection dropped just as they were paired is still expected.
        paired = player.seats.filter(
            done=False,
            race__kind=Race.Kind.QUICK,
            race__variant=rules.id,
            race__starts_at=None,
            race__previous=None,
        )
        ticket = Ticket.objects.create(
            player=player,
            variant=rules.id,
            rating=rating_of(player, rules.id),
            is_bot=player.is_bot,
            created_at=now,
            renewed_at=now,
            seat=paired.first(),
        )
    pair_up(rules, now, ticket.is_bot)
    return ticket


def leave(ticket: Ticket) -> None:
    Ticket.objects.filter(id=ticket.id).delete()
    queues.changed(ticket.queue)


@transaction.atomic
def pair_up(rules: Rules, now: datetime, bots: bool = False) -> None:
    live = Ticket.objects.filter(variant=rules.id, seat=None, renewed_at__gt=now - LEASE)
    waiting = list(live.filter(is_bot=bots).select_for_update(no_key=True).order_by("id"))
    if len(ids := [ticket.player_id for ticket in waiting]) < 2:
        return
    apart = {frozenset(two) for find in kept_apart for two in find(ids)}
    waits = [(ticket.rating, (now - ticket.created_at).total_seconds()) for ticket in waiting]
    for pair in pairs(waits, lambda a, b: {ids[a], ids[b]} not in apart):
        with open_race(rules, Race.Kind.QUICK, now, rated=True, **QUICK_TERMS) as roster:
            for ticket in (waiting[index] for index in pair):
                ticket.seat = seat_player(roster, ticket.player)
                ticket.save(update_fields=["seat"])
                tickets.changed(ticket.id)


def pair_everyone(now: datetime) -> None:
    """A job: the gap in rating that a player accepts widens as they wait."""
    for bots in False, True:
        for variant, length in queue_lengths(bots).items():
            if length > 1:
                pair_up(VARIANTS[variant], now, bots)


def move_to_bots_queue(player: Player) -> None:
    """For an account that has just become a bot."""
    Ticket.objects.filter(player=player).update(is_bot=True)


def forget_old_tickets(now: datetime) -> None:
    """A job."""
    Ticket.objects.filter(renewed_at__lt=now - FORGOTTEN_AFTER).delete()
