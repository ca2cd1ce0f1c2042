"""To offer a rematch is to sit down in it. It starts as any race does, once all are there."""

from collections import Counter
from datetime import datetime

from django.db.models import Count, Max

from games.players.models import Player
from games.races.models import Race, Seat
from games.races.services.rating import can_be_rated
from games.races.services.seating import NEW_RACES, join, opening, seat_player
from games.races.services.settling import changing
from games.web.refusals import Conflict, Forbidden


def rematch(race_id: str, player: Player, now: datetime) -> Seat:
    """Offers one, or accepts the one on offer."""
    NEW_RACES.spend(player.id, now)
    with changing(race_id, now) as last:
        players = set(Player.objects.filter(seats__race=last))
        if player not in players:
            raise Forbidden("Only someone who was in a race can ask for its rematch.")
        if not last.has_result or len(players) < 2:
            raise Conflict("A rematch follows a finished race between people.")
        if offered := last.rematches.filter(aborted="").first():
            return join(offered.id, player, now)
        with opening(
            last.rules,
            last.kind,
            now,
            size=len(players),
            minutes=last.minutes,
            allows_undo=last.allows_undo,
            rated=last.kind == Race.Kind.QUICK and can_be_rated(players),
            previous=last,
            series=last.series,
        ) as race:
            return seat_player(race, player, now)


def tally(race: Race) -> Counter[str | None]:
    """Each player's outright wins, by id, in this race and those that it is a rematch of."""
    so_far = Seat.objects.filter(race__series=race.series, race__created_at__lte=race.created_at)
    firsts = so_far.filter(rank=1).values("race").annotate(n=Count("*"), winner=Max("player"))
    return Counter(row["winner"] for row in firsts if row["n"] == 1)
