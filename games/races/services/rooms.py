"""Private races, found by link or by code. Racing a friend is a room of two."""

from datetime import datetime

from django.db import IntegrityError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.cards.engine.rules import Rules
from games.play.endings import end_game
from games.players.models import Player
from games.races.codes import new_code, tidy_code
from games.races.models import CODE_LENGTH, Race, Removal, Seat
from games.races.roster import Roster
from games.races.services.lifecycle import lock_race, open_race
from games.races.services.seating import NEW_RACES, seat_player
from games.web.limits.services import Limit
from games.web.refusals import Conflict, Forbidden, NotFound

MOST_SEATS = 8
MOST_MINUTES = 60
CODE_TRIES = Limit(gettext_noop("Too many room codes tried from your network."), 1500, 600)


def open_room(
    host: Player,
    rules: Rules,
    now: datetime,
    size: int = 2,
    minutes: int | None = None,
    allows_undo: bool = True,
    show_cards: bool = False,
) -> Seat:
    NEW_RACES.spend(host.id, now)
    terms = {"size": size, "minutes": minutes, "allows_undo": allows_undo, "show_cards": show_cards}
    while True:
        code = new_code(CODE_LENGTH)
        try:
            with open_race(rules, Race.Kind.ROOM, now, code=code, **terms) as roster:
                return seat_player(roster, host)
        except IntegrityError:
            if not Race.objects.filter(code=code).exists():
                raise


def find_room(typed: str, address: str, now: datetime) -> Race:
    CODE_TRIES.spend(address, now)
    if race := Race.objects.exclude(code="").filter(code=tidy_code(typed)).first():
        return race
    raise NotFound(
        _("No room has that code. A code has %(length)s letters and digits.")
        % {"length": CODE_LENGTH}
    )


def check_host(roster: Roster, player: object) -> Seat:
    host = roster.host
    if roster.race.kind != Race.Kind.ROOM or not host or host.player != player:
        raise Forbidden(_("Only the host of a room can do that."))
    if not roster.race.is_waiting:
        raise Conflict(_("This race is no longer waiting for players."))
    return host


def start_as_filled(race_id: str, host: object, now: datetime) -> None:
    """Takes the empty seats away. The countdown still waits until everyone is ready."""
    with lock_race(race_id, now) as roster:
        check_host(roster, host)
        if len(roster.seats) < 2:
            raise Conflict(_("A race needs two players. Wait for someone to join."))
        roster.race.size = len(roster.seats)


def free_seat(race_id: str, host: object, number: int, now: datetime) -> None:
    """The computer's, or that of someone who has wandered off and would hold up the room."""
    with lock_race(race_id, now) as roster:
        by = check_host(roster, host).player
        seat = next((seat for seat in roster.seats if seat.number == number), None)
        if not seat:
            raise NotFound(_("Nobody has that seat."))
        if not seat.game:
            roster.seats.remove(seat)
            seat.delete()
            return
        if seat.ready:
            raise Conflict(_("That player is here and ready."))
        end_game(seat.game, now)
        Removal.objects.create(game=seat.game, race=roster.race, host=by)
