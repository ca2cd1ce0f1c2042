"""Lists of races, for the lobby."""

from datetime import timedelta

from django.db.models import Count, Prefetch, Q, QuerySet
from django.utils import timezone

from games.cards.engine.rules import VARIANTS
from games.players.models import Player
from games.races.models import Challenge, Race, Seat

LIVE_RACES = 20
OWN_ROWS = 5
SHOWN_FOR = timedelta(days=7)


def _public(races: QuerySet[Race]) -> list[Race]:
    """Quick races, with their seats. Every other kind is unlisted."""
    seats = Seat.objects.select_related("player", "game").order_by("number")
    public = races.filter(listed=True).exclude(seats__player__is_hidden=True)
    return list(public.prefetch_related(Prefetch("seats", seats))[:LIVE_RACES])


def live_races() -> list[Race]:
    return _public(
        Race.objects.filter(finished_at=None, starts_at__isnull=False).order_by("-starts_at")
    )


def _shares(race: Race) -> list[float]:
    """How much of the game each racer has done."""
    return [seat.game.score / race.rules.cards for seat in race.seats.all() if seat.game]


def race_on_show() -> Race | None:
    """The race in play whose trailing racer is furthest on, or else the last good finish.

    That is one in which somebody got halfway.
    """
    if live := live_races():
        return max(live, key=lambda race: min(_shares(race), default=0))
    lately = Race.objects.filter(
        variant__in=VARIANTS, finished_at__gt=timezone.now() - SHOWN_FOR, aborted=""
    )
    finished = _public(lately.order_by("-finished_at"))
    return next((race for race in finished if max(_shares(race), default=0) >= 0.5), None)


def recent_seats(player: Player) -> list[Seat]:
    seats = player.seats.filter(race__aborted="").select_related("race", "game")
    return list(seats.order_by("-id")[:OWN_ROWS])


def recent_challenges(player: Player) -> list[Challenge]:
    finished = Count("races", filter=Q(races__finished_at__isnull=False, races__aborted=""))
    own = Challenge.objects.filter(game__player=player).select_related("game")
    return list(own.annotate(attempts=finished).order_by("-created_at")[:OWN_ROWS])
