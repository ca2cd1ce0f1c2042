"""Opening a race, and taking or leaving a seat in it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.deals.services import take
from games.engine.rules import Rules
from games.limits.services import Limit
from games.play.models import Game
from games.play.services import NEW_GAMES, end_games, new_game
from games.players.models import Player
from games.races.models import Race, Readiness, Seat
from games.races.services.rating import can_be_rated
from games.races.services.settling import changing
from games.web.refusals import Conflict, Forbidden

NEW_RACES = Limit("new races", 60, 600)


def usual_minutes(rules: Rules) -> int:
    return 5 if rules.decks == 1 else 15


@contextmanager
def opening(rules: Rules, kind: str, now: datetime, **terms: Any) -> Iterator[Race]:
    """A new race, to seat its first players in. Unless given a deal, it takes a fresh one."""
    with transaction.atomic():
        terms["deal"] = terms.get("deal") or take(rules)
        terms["minutes"] = terms.get("minutes") or usual_minutes(rules)
        created = Race.objects.create(kind=kind, variant=rules.id, created_at=now, **terms)
        with changing(created.id, now) as race:
            yield race


def seat_player(race: Race, player: Player, now: datetime) -> Seat:
    """In a race that is locked."""
    game = new_game(player, "races", race.rules, race.deal, allows_undo=race.allows_undo)
    race.last_seat += 1
    race.rated &= can_be_rated([player])
    return race.seats.create(number=race.last_seat, player=player, game=game, heard_at=now)


def join(race_id: str, player: Player, now: datetime) -> Seat:
    """Joining twice gives the same seat."""
    seated = Seat.objects.filter(race_id=race_id, player=player).order_by("number")
    if seat := seated.first():
        return seat
    NEW_GAMES.spend(player.id, now)
    with changing(race_id, now) as race:
        if seat := seated.first():
            return seat
        if race.finished_at:
            raise Conflict(race.get_aborted_display() or "This race has finished.")
        if race.seats.count() >= race.size:
            raise Conflict("This race is full.")
        if race.previous and not race.previous.seats.filter(player=player).exists():
            raise Forbidden("This rematch is for the players of the last race.")
        return seat_player(race, player, now)


def leave(game: Game, now: datetime) -> None:
    """Before the start this frees the seat. After it, the score stands."""
    if game.kind == "races":
        end_games([game.id], now)


def renew_readiness(race_id: str, ids: Collection[str], now: datetime) -> None:
    """A process's word that these sockets of its own are open and ready at this moment."""
    with changing(race_id, now):
        Readiness.objects.filter(id__in=ids).update(renewed_at=now)


def declare_ready(
    race_id: str, seat_id: int, id: str, here: Collection[str], now: datetime
) -> None:
    """`id` names the socket. `here` are all the race's ready sockets in this process."""
    with changing(race_id, now) as race:
        if race.is_waiting and race.seats.filter(id=seat_id).exists():
            race.called_at = None
            Readiness(id, seat_id=seat_id, renewed_at=now).save()
            Readiness.objects.filter(id__in=here).update(renewed_at=now)


def withdraw_ready(race_id: str, id: str, now: datetime) -> None:
    with changing(race_id, now):
        Readiness.objects.filter(id=id).delete()


def move_seats_to_account(guest: Player, account: Player, **_: object) -> None:
    """Where both wait in one race, the guest's seat is freed. Once it has started, both stand."""
    seats = Seat.objects.filter(player=guest)
    doubled = seats.filter(done=False, race__starts_at=None, race__seats__player=account)
    end_games([seat.game_id for seat in doubled if seat.game_id], timezone.now())
    locked = [seat.id for seat in seats.select_for_update(no_key=True).order_by("id")]
    Seat.objects.filter(id__in=locked).update(player=account)
