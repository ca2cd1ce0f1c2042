"""Lists of races, for the lobby."""

from django.db.models import Count, Prefetch, Q

from games.players.models import Player
from games.races.models import Challenge, Race, Seat

LIVE_RACES = 20
OWN_ROWS = 5


def live_races() -> list[Race]:
    """Quick races under way, newest first. Every other kind is unlisted."""
    running = Race.objects.filter(listed=True, finished_at=None, starts_at__isnull=False)
    seats = Seat.objects.select_related("player", "game").order_by("number")
    public = running.exclude(seats__player__is_hidden=True).order_by("-starts_at")
    return list(public.prefetch_related(Prefetch("seats", seats))[:LIVE_RACES])


def recent_seats(player: Player) -> list[Seat]:
    seats = player.seats.filter(race__aborted="").select_related("race", "game")
    return list(seats.order_by("-id")[:OWN_ROWS])


def recent_challenges(player: Player) -> list[Challenge]:
    finished = Count("races", filter=Q(races__finished_at__isnull=False, races__aborted=""))
    own = Challenge.objects.filter(game__player=player).select_related("game")
    return list(own.annotate(attempts=finished).order_by("-created_at")[:OWN_ROWS])
