"""Taking a seat in a race, being ready in it, and leaving it."""

from collections.abc import Collection
from datetime import datetime
from functools import partial

from django.utils import timezone

from games.play.endings import end_games
from games.play.services import NEW_GAMES, as_dealt, new_game
from games.players.models import Player
from games.races.models import Seat
from games.races.roster import Roster
from games.races.services.lifecycle import advance, lock_race
from games.races.services.presence import renew_leases
from games.web import rows
from games.web.limits.services import Limit
from games.web.outages import after_commit
from games.web.refusals import Conflict, Forbidden

NEW_RACES = Limit("new races", 60, 600)


def add_seat(roster: Roster, **fields: object) -> Seat:
    """In a race that is locked."""
    race = roster.race
    race.last_seat += 1
    seat = Seat(race=race, number=race.last_seat, heard_at=roster.now, **fields)
    return roster.add(rows.insert(seat))


def seat_player(roster: Roster, player: Player) -> Seat:
    race = roster.race
    terms = as_dealt(race.deal_id) | {"allows_undo": race.allows_undo}
    race.rated &= not (player.is_guest or player.is_bot)
    return add_seat(
        roster, player=player, game=new_game(player, "races", race.rules, None, **terms)
    )


def seat_computer(roster: Roster, level: int, pace: str = "") -> Seat:
    """Two of one level would play the same game."""
    if any(seat.level == level for seat in roster.seats):
        raise Conflict(f"The computer already has a seat at level {level}. Choose another level.")
    return add_seat(roster, ready=True, done=True, level=level, pace=pace)


def join(race_id: str, player: Player, now: datetime) -> Seat:
    """Joining twice gives the same seat."""
    if seat := rows.first(Seat, "race_id = %s AND player_id = %s ORDER BY id", race_id, player.id):
        return seat
    NEW_GAMES.spend(player.id, now)
    with lock_race(race_id, now) as roster:
        race = roster.race
        if seat := roster.seat_of(player):
            return seat
        if race.finished_at:
            raise Conflict(race.get_aborted_display() or "This race has finished.")
        if not roster.has_room:
            raise Conflict("This race is full.")
        if race.previous and not race.previous.seats.filter(player=player).exists():
            raise Forbidden("This rematch is for the players of the last race.")
        return seat_player(roster, player)


def leave(seat: Seat, now: datetime) -> None:
    """Before the start this frees the seat. After it, the score stands."""
    end_games([seat.game_id or ""], now)


def declare_ready(
    race_id: str, seat_id: int, id: str, here: Collection[str], now: datetime
) -> None:
    """`id` names the socket. `here` are all the race's ready sockets in this process."""
    with lock_race(race_id, now) as roster:
        if roster.race.is_waiting and seat_id in (seat.id for seat in roster.seats):
            roster.race.called_at = None
            add = "INSERT INTO races_readiness (id, seat_id, renewed_at) VALUES (%s, %s, %s)"
            rows.fetch(f"{add} ON CONFLICT DO NOTHING", id, seat_id, now)
            renew_leases("races_readiness", here, now)


def renew_readiness(race_id: str, ids: Collection[str], now: datetime) -> None:
    """A process's word that these sockets of its own are open and ready at this moment."""
    with lock_race(race_id, now):
        renew_leases("races_readiness", ids, now)


def withdraw_ready(race_id: str, id: str, now: datetime) -> None:
    with lock_race(race_id, now):
        rows.fetch("DELETE FROM races_readiness WHERE id = %s", id)


def announce_name(player: Player) -> None:
    """Tells the rooms in which a player is waiting that their name or its mark has changed."""
    waiting = player.seats.filter(done=False, race__starts_at=None)
    for race_id in waiting.values_list("race", flat=True):
        after_commit(partial(advance, race_id, timezone.now(), announce=True))


def move_seats_to_account(guest: Player, account: Player) -> None:
    """Where both wait in one race, the guest's seat is freed. Once it has started, both stand."""
    seats = Seat.objects.filter(player=guest)
    doubled = seats.filter(done=False, race__starts_at=None, race__seats__player=account)
    end_games([seat.game_id for seat in doubled if seat.game_id], timezone.now())
    locked = [seat.id for seat in seats.select_for_update(no_key=True).order_by("id")]
    Seat.objects.filter(id__in=locked).update(player=account)
