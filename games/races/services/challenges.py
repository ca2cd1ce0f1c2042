"""A finished game as a link, for friends to race whenever they like."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from games.play.services import own_game
from games.players.models import Player
from games.races.models import Challenge, Seat
from games.races.order import Standing
from games.races.runs import best_within
from games.races.services.ghosts import check_raceable, race_run
from games.races.services.rooms import MOST_MINUTES
from games.web.refusals import NotFound

SHOWN_ATTEMPTS = 50


def issue(player: object, game_id: str, now: datetime) -> Challenge:
    """A game has one link, however often it is asked for."""
    game = own_game(player, game_id)
    check_raceable(game, now)
    return Challenge.objects.get_or_create(game=game, defaults={"created_at": now})[0]


def find(id: str) -> Challenge:
    challenges = Challenge.objects.select_related("game__player")
    if challenge := challenges.filter(id=id, game__player__is_active=True).first():
        return challenge
    raise NotFound(_("There is no challenge at this link. Check that all of it was copied."))


def to_beat(challenge: Challenge) -> Standing:
    """A game may be left open for days, but a race has a limit."""
    return best_within(challenge.game, MOST_MINUTES)


@transaction.atomic
def accept(challenge: Challenge, player: Player, now: datetime) -> Seat:
    """An attempt that is under way is taken up again."""
    Player.objects.select_for_update(no_key=True).get(id=player.id)  # Two accepts take turns.
    running = player.seats.filter(race__challenge=challenge, done=False).first()
    return running or race_run(player, challenge.game, now, challenge)


def attempts(challenge: Challenge) -> list[Seat]:
    """The finished ones, latest first."""
    seats = Seat.objects.filter(race__challenge=challenge, player__isnull=False, rank__isnull=False)
    return list(seats.select_related("game__player").order_by("-id")[:SHOWN_ATTEMPTS])
