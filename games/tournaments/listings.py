"""Lists of tournaments and of results, for pages. Each tournament has its `count` of players."""

from datetime import datetime, timedelta

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.leaderboards.leagues.models import League
from games.players.models import Player
from games.tournaments.models import Entry, Placing, Round, Tournament
from games.tournaments.standings import entries_of

# With no set time, a tournament that has not started by then is not about to.
LISTED_FOR = timedelta(hours=1)
# Those under way, then those that wait for their host, then the others by their time.
_SOONEST = F("started_at").desc(nulls_last=True), F("starts_at").asc(nulls_first=True), "id"


def _count(tournament: str) -> Coalesce:
    entries = Entry.objects.filter(tournament=OuterRef(tournament), is_removed=False)
    return Coalesce(Subquery(entries.values("tournament").annotate(n=Count("id")).values("n")), 0)


def _counted() -> QuerySet[Tournament]:
    return Tournament.objects.annotate(count=_count("id"))


def listed_tournaments(now: datetime) -> QuerySet[Tournament]:
    stale = Q(started_at=None, starts_at=None, created_at__lt=now - LISTED_FOR)
    listed = _counted().filter(finished_at=None, listed=True).order_by(*_SOONEST)
    return listed.exclude(stale).exclude(host__is_hidden=True)


def next_tournament(now: datetime) -> Tournament | None:
    """The site's own that has a round still to be dealt, and starts or started first."""
    own = Tournament.objects.filter(
        finished_at=None, listed=True, schedule__isnull=False, round__lt=F("rounds")
    )
    playable = own.exclude(needs=Tournament.Need.PLAYERS)
    return _with_count(playable.order_by("starts_at", "-rounds").first())


def _own(player: Player) -> QuerySet[Tournament]:
    entered = player.entries.filter(has_left=False, is_removed=False).values("tournament")
    return Tournament.objects.filter(Q(host=player) | Q(id__in=entered), finished_at=None)


def _with_count(tournament: Tournament | None) -> Tournament | None:
    """For the home page: a second query for one row costs less than building `_count`."""
    if tournament:
        vars(tournament).update(count=entries_of(tournament).count())
    return tournament


def recent_tournaments() -> QuerySet[Tournament]:
    played = _counted().filter(listed=True, finished_at__isnull=False, round__gt=0)
    return played.exclude(host__is_hidden=True).order_by("-finished_at")


def tournaments_of(player: Player) -> QuerySet[Tournament]:
    """Those that they host or are in, and that have not finished."""
    return _own(player).annotate(count=_count("id")).order_by(*_SOONEST)


def league_tournaments(league: League) -> QuerySet[Tournament]:
    """The unfinished first, then the latest."""
    kept = _counted().filter(Q(finished_at=None) | Q(round__gt=0), league=league)
    return kept.order_by(F("finished_at").desc(nulls_first=True), "starts_at", "id")


def podiums_of(player: Player) -> QuerySet[Entry]:
    """Their entries that took a `trophy`, the latest first."""
    won = player.entries.exclude(trophy=None)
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
    results = Placing.objects.filter(entry__in=entry_ids, round__is_scored=True)
    found = results.values_list("entry", "round__number", "points")
    return {(entry, number): points for entry, number, points in found}
