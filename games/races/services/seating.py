"""Taking a seat in a race, being ready in it, and leaving it."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.live.models import Presence
from games.live.presence import renew
from games.play.endings import end_games
from games.play.models import Game
from games.play.services import NEW_GAMES, as_dealt
from games.players.models import Player
from games.races.models import Seat
from games.races.roster import Roster
from games.races.services.lifecycle import advance, lock_race
from games.web.limits.services import Limit
from games.web.outages import after_commit
from games.web.refusals import Conflict, Forbidden

NEW_RACES = Limit(gettext_noop("Too many new races."), 60, 600)


def add_seats(roster: Roster, seats: list[Seat]) -> list[Seat]:
    """In a race that is locked."""
    race = roster.race
    for seat in seats:
        race.last_seat += 1
        seat.race, seat.number, seat.heard_at = race, race.last_seat, race.starts_at or roster.now
    roster.seats += [seat.as_stored() for seat in Seat.objects.bulk_create(seats)]
    return seats


def seat_players(roster: Roster, players: Sequence[Player], mode: str = "races") -> list[Seat]:
    race = roster.race
    race.rated &= not any(player.is_guest or player.is_bot for player in players)
    terms = as_dealt(race.deal_id) | {
        "kind": mode,
        "variant": race.variant,
        "allows_undo": race.allows_undo,
        "cards_known": race.show_cards,
        "opens_at": race.starts_at,
        "closes_at": race.starts_at and race.starts_at + race.limit,
    }
    games = Game.objects.bulk_create(Game(player=player, **terms) for player in players)
    return add_seats(roster, [Seat(player=game.player, game=game) for game in games])


def seat_player(roster: Roster, player: Player) -> Seat:
    return seat_players(roster, [player])[0]


def seat_computer(roster: Roster, level: int) -> None:
    """Two of one level would play the same game."""
    if any(seat.level == level for seat in roster.seats):
        raise Conflict(
            _("The computer already has a seat at level %(level)s. Choose another level.")
            % {"level": level}
        )
    add_seats(roster, [Seat(ready=True, done=True, level=level)])


def join(race_id: str, player: Player, now: datetime) -> Seat:
    """Joining twice gives the same seat."""
    with lock_race(race_id, now, announce=False) as roster:
        race = roster.race
        if seat := roster.seat_of(player):
            return seat
        if race.finished_at:
            raise Conflict(race.get_aborted_display() or _("This race has finished."))
        if not roster.has_room:
            raise Conflict(_("This race is full."))
        if not roster.may_join(player):
            raise Forbidden(_("This rematch is for the players of the last race."))
        NEW_GAMES.spend(player.id, now)
        return seat_player(roster, player)


def go_to_lesson(seat: Seat, now: datetime) -> None:
    """So that the others are told why the seat is not ready."""
    with lock_race(seat.race_id, now) as roster:
        for each in roster.racers:
            each.learning |= each == seat and roster.race.is_waiting


def leave(seat: Seat, now: datetime) -> None:
    """Before the start this frees the seat. After it, the score stands."""
    end_games([seat.game_id or ""], now)


def declare_ready(here: Sequence[Presence], now: datetime) -> None:
    """A process's word that these sockets of its own, all in one race, are ready at this moment."""
    with lock_race(here[0].place, now, announce=False) as roster:
        if any(lease._state.adding for lease in here):
            roster.race.called_at = None
        renew(here, now)
        for seat in roster.racers:
            seat.ready |= any(lease.holder == str(seat.id) for lease in here)


def withdraw_ready(lease: Presence, now: datetime) -> None:
    with lock_race(lease.place, now, announce=False):
        Presence.objects.filter(id=lease.id).delete()


def announce_name(player: Player) -> None:
    """Tells a player's unfinished races that their name or its mark has changed."""
    unfinished = player.seats.filter(race__finished_at=None)
    for race_id in unfinished.values_list("race", flat=True):
        after_commit(partial(advance, race_id, timezone.now(), announce=True))


def move_seats_to_account(guest: Player, account: Player) -> None:
    """Where both wait in one race, the guest's seat is freed. Once it has started, both stand."""
    seats = Seat.objects.filter(player=guest)
    doubled = seats.filter(done=False, race__starts_at=None, race__seats__player=account)
    end_games([seat.game_id for seat in doubled if seat.game_id], timezone.now())
    seats.update(player=account)
