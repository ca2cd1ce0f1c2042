"""Lists of tournaments and of results, for pages. Each tournament has its `count` of players."""

from datetime import datetime, timedelta

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.leaderboards.leagues.models import League
from games.players.models import Player
from games.tournaments.models import Entry, Result, Round, Tournament
from games.tournaments.standings import count_players
from games.web import rows

# With no set time, a tournament that has not started by then is not about to.
LISTED_FOR = timedelta(hours=1)


def _count(tournament: str, **only: object) -> Coalesce:
    entries = Entry.objects.filter(tournament=OuterRef(tournament), is_removed=False, **only)
    return Coalesce(Subquery(entries.values("tournament").annotate(n=Count("id")).values("n")), 0)


def _counted() -> QuerySet[Tournament]:
    return Tournament.objects.annotate(count=_count("id", level=None))


def _unfinished() -> QuerySet[Tournament]:
    """Those under way, then those that wait for their host, then the others by their time."""
    order = F("started_at").desc(nulls_last=True), F("starts_at").asc(nulls_first=True), "id"
    return _counted().filter(finished_at=None).order_by(*order)


def listed_tournaments(now: datetime) -> QuerySet[Tournament]:
    stale = Q(started_at=None, starts_at=None, created_at__lt=now - LISTED_FOR)
    return _unfinished().filter(listed=True).exclude(stale).exclude(host__is_hidden=True)


def _first(where: str, *params: object) -> Tournament | None:
    """In plain SQL, for the home page."""
    if tournament := rows.first(Tournament, f"finished_at IS NULL AND {where} LIMIT 1", *params):
        vars(tournament).update(count=count_players(tournament))
    return tournament


def next_tournament(now: datetime) -> Tournament | None:
    """The site's own that has a round still to be dealt, and starts or started first."""
    own = "schedule_id IS NOT NULL AND round < rounds AND needs <> 'players'"
    return _first(f"{own} ORDER BY starts_at, rounds DESC")


def own_tournament(player: Player) -> Tournament | None:
    """The first of `tournaments_of`."""
    entered = "SELECT tournament_id FROM tournaments_entry WHERE player_id = %s"
    own = f"(host_id = %s OR id IN ({entered} AND NOT has_left AND NOT is_removed))"
    order = "started_at DESC NULLS LAST, starts_at NULLS FIRST, id"
    return _first(f"{own} ORDER BY {order}", player.id, player.id)


def recent_tournaments() -> QuerySet[Tournament]:
    played = _counted().filter(listed=True, finished_at__isnull=False, round__gt=0)
    return played.exclude(host__is_hidden=True).order_by("-finished_at")


def tournaments_of(player: Player) -> QuerySet[Tournament]:
    """Those that they host or are in, and that have not finished."""
    entered = player.entries.filter(has_left=False, is_removed=False).values("tournament")
    return _unfinished().filter(Q(host=player) | Q(id__in=entered))


def league_tournaments(league: League) -> QuerySet[Tournament]:
    """The unfinished first, then the latest."""
    kept = _counted().filter(Q(finished_at=None) | Q(round__gt=0), league=league)
    return kept.order_by(F("finished_at").desc(nulls_first=True), "starts_at", "id")


def podiums_of(player: Player) -> QuerySet[Entry]:
    """Their entries that took a `trophy`, the latest first, unless a win in it is held."""
    won = player.entries.exclude(trophy=None).exclude(results__game__held=True)
    counted = won.annotate(count=_count("tournament"))
    return counted.select_related("tournament").order_by("-tournament__finished_at")


def played_by(player: Player) -> QuerySet[Tournament]:
    """Or hosted. One by link is on no other list."""
    theirs = Q(host=player) | Q(id__in=player.entries.filter(is_removed=False).values("tournament"))
    played = Tournament.objects.filter(theirs, finished_at__isnull=False, round__gt=0)
    return played.order_by("-finished_at")


def scored_rounds(tournament: Tournament) -> list[Round]:
    return list(tournament.dealt_rounds.filter(is_scored=True).order_by("number"))


def points_by_round(entry_ids: list[str]) -> dict[tuple[str, int], int]:
    """By an entry's id and a round's number, for the rounds that it raced."""
    results = Result.objects.filter(entry__in=entry_ids, round__is_scored=True)
    found = results.values_list("entry", "round__number", "points")
    return {(entry, number): points for entry, number, points in found}
