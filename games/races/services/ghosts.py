"""Races against a recorded run. They are never rated."""

from datetime import datetime, timedelta
from math import ceil

from django.db.models import F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from games.cards.engine.rules import Rules
from games.play.models import Game
from games.play.services import change_game
from games.players.models import Player
from games.races.minutes import usual_minutes
from games.races.models import Challenge, Race, Rating, Seat
from games.races.services.lifecycle import open_race
from games.races.services.rating import rating_of
from games.races.services.rooms import MOST_MINUTES
from games.races.services.seating import NEW_RACES, add_seats, seat_player
from games.races.skill import START
from games.web.refusals import Conflict, NotFound

NEAR = 250  # Rating points.
RECENT_RUNS = 200
WORTH_RACING = timedelta(minutes=1)  # A shorter run that did not win gave up, or was cut short.


def recording_near(player: Player, rules: Rules, now: datetime) -> Game | None:
    """A recent run from a public race, on a deal new to this player, by someone of their level."""
    ratings = Rating.objects.filter(player=OuterRef("player"), variant=rules.id)
    runs = (
        Game.objects.filter(
            Q(score=rules.cards) | Q(ended_at__gte=F("opens_at") + WORTH_RACING),
            seat__race__variant=rules.id,
            seat__race__listed=True,
            seat__race__finished_at__isnull=False,
            seat__rank__isnull=False,
            score_moves__gt=0,
            held=False,
            deal__opens_at__lte=now,
            player__is_hidden=False,
            player__is_active=True,
            player__is_bot=False,
        )
        .exclude(deal__in=player.games.exclude(deal=None).values("deal"))
        .annotate(level=Coalesce(Subquery(ratings.values("value")), START))
        .order_by("-seat__race__finished_at")[:RECENT_RUNS]
    )
    own = rating_of(player, rules.id)
    nearest = min(runs, key=lambda run: abs(run.level - own), default=None)
    return nearest if nearest and abs(nearest.level - own) <= NEAR else None


def race_recording(player: Player, rules: Rules, now: datetime) -> Seat:
    if not (recording := recording_near(player, rules, now)):
        raise NotFound(
            _("No recorded run of %(game)s is near your level. Play the computer.")
            % {"game": _(rules.name)}
        )
    return race_run(player, recording, now)


def check_raceable(game: Game, now: datetime) -> None:
    if game.ended_at is None:
        raise Conflict(_("This game is not over yet."))
    if game.deal is None or not game.deal.is_open(now):
        raise Conflict(
            _("This deal is still being played for a ranking. Try again once that ends.")
        )
    if not game.seq:
        raise Conflict(_("This game has no moves to race against."))


def race_run(player: Player, game: Game, now: datetime, challenge: Challenge | None = None) -> Seat:
    """On the recording's own deal and terms, with time enough to match it."""
    check_raceable(game, now)
    NEW_RACES.spend(player.id, now)
    needed = min(ceil((game.score_ms + 1) / 60_000), MOST_MINUTES)
    with open_race(
        game.rules,
        Race.Kind.RECORDING,
        now,
        deal=game.deal,
        minutes=max(usual_minutes(game.rules), needed),
        allows_undo=game.allows_undo,
        challenge=challenge,
    ) as roster:
        seat = seat_player(roster, player)
        if game.deal and game.deal.number:  # Its solution is public.
            change_game(roster.games[0], cards_known=True)
        add_seats(roster, [Seat(ready=True, done=True, recording=game)])
        return seat
