"""To offer a rematch is to sit down in it. It starts as any race does, once all are there."""

from collections import Counter
from datetime import datetime

from django.db.models import Count, Max
from django.utils.translation import gettext as _

from games.deals.services import take
from games.players.models import Player
from games.races.models import Race, Seat
from games.races.roster import NO_SUCH_RACE, Roster
from games.races.services.lifecycle import abort, lock_race, open_race
from games.races.services.queueing import blocked_pairs
from games.races.services.seating import NEW_RACES, join, seat_computer, seat_player
from games.web.refusals import Conflict, Forbidden, NotFound

WAIT_SECONDS = 120
# What a rematch has in common with the last race.
TERMS = "minutes", "allows_undo", "show_cards", "first_move_ms", "listed", "ratable", "series"


def latest_result(race_id: str) -> Race:
    """The last race of this one's series to have a result, or else this one."""
    if not (race := Race.objects.filter(id=race_id).first()):
        raise NotFound(_(NO_SUCH_RACE))
    results = Race.objects.filter(series=race.series, finished_at__isnull=False, aborted="")
    followed = results.filter(previous__isnull=False).values("previous")
    return (race.has_result and results.exclude(id__in=followed).first()) or race


def rematch(race_id: str, player: Player, now: datetime) -> Seat:
    """Offers one, or accepts the one on offer. From an earlier result, the series goes on."""
    NEW_RACES.spend(player.id, now)
    with lock_race(latest_result(race_id).id, now) as last:
        own, players = _own_seat(last, player), {seat.player for seat in last.racers if seat.player}
        levels = [seat.level for seat in last.seats if seat.level]
        is_live = last.race.kind in Race.WITH_REMATCH
        if not (last.race.has_result and is_live) or len(players) + len(levels) < 2:
            raise Conflict(_("A rematch follows a finished room or quick race."))
        if is_barred(last, player):
            raise Forbidden(_("You cannot have a rematch with these players. Find another race."))
        if offered := last.rematch:
            if own.declined_id == offered.id:
                _take_back_refusal(own, offered.id, now)
            return join(offered.id, player, now)
        with open_race(
            last.race.rules,
            last.race.kind,
            now,
            deal=None if levels else take(last.race.rules),
            size=len(players) + len(levels),
            wait_seconds=WAIT_SECONDS,
            rated=last.race.ratable and not any(each.is_guest or each.is_bot for each in players),
            previous=last.race,
            **{term: getattr(last.race, term) for term in TERMS},
        ) as roster:
            last.rematch = roster.race
            seat = seat_player(roster, player)
            for level in levels:
                seat_computer(roster, level)
            return seat


def decline(race_id: str, player: Player, now: datetime) -> None:
    """The others go on without this player, if two are left. With no offer, it does nothing."""
    with lock_race(race_id, now) as last:
        own = _own_seat(last, player)
        if not last.rematch or own.declined_id == last.rematch.id:
            return
        with lock_race(last.rematch.id, now) as offered:
            race = offered.race
            if not race.is_waiting or offered.seat_of(player):
                return
            own.declined = race
            if race.size - len(offered.computers) > 2:
                race.size = max(race.size - 1, len(offered.seats))
            else:
                abort(offered, Race.Abort.DECLINED)


def is_barred(last: Roster, player: Player) -> bool:
    """Whether a block lies between them and anyone whom they would ask, or who has asked them."""
    others = [seat.player_id for seat in last.racers if seat.player_id]
    pairs = blocked_pairs(others)
    if pairs and last.rematch:
        seated = last.rematch.seats.exclude(player=None).order_by("number")
        others = list(seated.values_list("player", flat=True)[:1])
    return any(frozenset([player.id, other]) in pairs for other in others)


def _own_seat(last: Roster, player: Player) -> Seat:
    if seat := last.seat_of(player):
        return seat
    raise Forbidden(_("A rematch is for the players of the last race."))


def _take_back_refusal(seat: Seat, rematch_id: str, now: datetime) -> None:
    with lock_race(rematch_id, now) as offered:
        if offered.race.is_waiting:
            offered.race.size += 1
            seat.declined = None


def tally(race: Race) -> Counter[str | int | None]:
    """Outright wins in this race and those that it is a rematch of, by player's id or by level."""
    so_far = Seat.objects.filter(race__series=race.series, race__created_at__lte=race.created_at)
    firsts = so_far.filter(rank=1).values("race")
    winners = firsts.annotate(n=Count("*"), winner=Max("player"), computer=Max("level"))
    return Counter(row["winner"] or row["computer"] for row in winners if row["n"] == 1)
