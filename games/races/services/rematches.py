"""To offer a rematch is to sit down in it. It starts as any race does, once all are there."""

from collections import Counter
from datetime import datetime

from django.db.models import Count, Max

from games.players.models import Player
from games.races.models import Race, Seat
from games.races.roster import NO_SUCH_RACE
from games.races.services.ending import abort
from games.races.services.rating import can_be_rated
from games.races.services.seating import NEW_RACES, join, opening, seat_player
from games.races.services.settling import changing
from games.web.refusals import Conflict, Forbidden, NotFound


def latest_result(race_id: str) -> Race:
    """The last race of this one's series to have a result, or else this one."""
    if not (race := Race.objects.filter(id=race_id).first()):
        raise NotFound(NO_SUCH_RACE)
    results = Race.objects.filter(series=race.series, finished_at__isnull=False, aborted="")
    followed = results.filter(previous__isnull=False).values("previous")
    return (race.has_result and results.exclude(id__in=followed).first()) or race


def rematch(race_id: str, player: Player, now: datetime) -> Seat:
    """Offers one, or accepts the one on offer. From an earlier result, the series goes on."""
    NEW_RACES.spend(player.id, now)
    with changing(latest_result(race_id).id, now) as last:
        own = _own_seat(last, player)
        players = set(Player.objects.filter(seats__race=last))
        if not last.has_result or len(players) < 2:
            raise Conflict("A rematch follows a finished race between people.")
        if offered := last.rematches.filter(aborted="").first():
            if own.declined_id == offered.id:
                _take_back_refusal(own, offered.id, now)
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


def decline(race_id: str, player: Player, now: datetime) -> None:
    """The others go on without this player, if two are left. With no offer, it does nothing."""
    with changing(race_id, now) as last:
        own = _own_seat(last, player)
        offered = last.rematches.filter(finished_at=None).first()
        if not offered or own.declined_id == offered.id:
            return
        with changing(offered.id, now) as race:
            seats = list(race.seats.all())
            if not race.is_waiting or player.id in (seat.player_id for seat in seats):
                return
            last.seats.filter(id=own.id).update(declined=race)
            race.size = max(race.size - 1, len(seats))
            if race.size < 2:
                race.size = 2
                abort(race, seats, Race.Abort.DECLINED, now)
                race.seats.update(done=True)


def _own_seat(race: Race, player: Player) -> Seat:
    if seat := race.seats.filter(player=player).first():
        return seat
    raise Forbidden("A rematch is for the players of the last race.")


def _take_back_refusal(seat: Seat, rematch_id: str, now: datetime) -> None:
    with changing(rematch_id, now) as race:
        if race.is_waiting:
            race.size += 1
            Seat.objects.filter(id=seat.id).update(declined=None)


def tally(race: Race) -> Counter[str | None]:
    """Each player's outright wins, by id, in this race and those that it is a rematch of."""
    so_far = Seat.objects.filter(race__series=race.series, race__created_at__lte=race.created_at)
    firsts = so_far.filter(rank=1).values("race").annotate(n=Count("*"), winner=Max("player"))
    return Counter(row["winner"] for row in firsts if row["n"] == 1)
