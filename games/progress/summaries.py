"""From a game to its summary. All the rules of what counts are here."""

from collections.abc import Collection
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet, Subquery, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from games.cards.computer.levels import LEVELS
from games.daily.models import COUNTS, Attempt
from games.deals.rivals import pars_of
from games.play.models import MILLISECOND, Game, LoggedMove
from games.progress.badges import BADGES, Field, Win
from games.progress.models import Summary
from games.races.models import Race, Seat

LEFT_AFTER = timedelta(weeks=1)

FINISHED = Q(ended_at__isnull=False, seq__gt=0)
# Only their own player sees these. An unranked attempt may be at a day that is still open.
PRIVATE = Q(held=True) | Exists(Attempt.objects.filter(~COUNTS, game=OuterRef("pk")))

# The cast makes the database search the deal's games, and not the player's whole history.
_SEEN_BEFORE = Game.objects.alias(owner=Cast("player", TextField())).filter(
    deal=OuterRef("deal"),
    owner=OuterRef("player"),
    created_at__lt=OuterRef("created_at"),
    opens_at__isnull=False,
)


class AsDaily(NamedTuple):
    day: date | None = None
    ranked: bool | None = None
    counts: bool = True


class AsOther(NamedTuple):
    """Any game but a daily."""

    seen_before: bool = False
    excused: object = None  # Set if it was left for a match from the queue.
    race: str | None = None
    kind: str | None = None
    place: int | None = None
    rating_before: int | None = None
    rating_after: int | None = None


def left_among(games: QuerySet[Game], now: datetime) -> set[str]:
    """Those with a move and no close, that were left for a new deal or untouched for a week."""
    later = Game.objects.filter(player=OuterRef("player"), created_at__gt=OuterRef("created_at"))
    last_move = LoggedMove.objects.filter(game=OuterRef("id"), seq=OuterRef("seq"))
    running = games.filter(ended_at=None, closes_at=None, seq__gt=0)
    found = running.values_list(
        "id", "opens_at", Exists(later), Subquery(last_move.values("at_ms"))
    )
    return {
        id
        for id, opens_at, has_later, ms in found
        if has_later or now - opens_at - ms * MILLISECOND >= LEFT_AFTER
    }


def summaries_of(game_ids: Collection[str]) -> list[Summary]:
    """As the games stand now. One that is still being played, or a closed account's, has none."""
    found = Game.objects.filter(id__in=game_ids, seq__gt=0, player__is_active=True)
    games = list(found.select_related("deal").defer("deal__cards"))
    if unfinished := [game.id for game in games if not game.ended_at]:
        left = left_among(Game.objects.filter(id__in=unfinished), timezone.now())
        games = [game for game in games if game.ended_at or game.id in left]
    dailies = _as_dailies([game.id for game in games if game.kind == "daily"])
    # A ranked daily is always a first look, and its deal has too many games to search.
    others = _as_others([game.id for game in games if game.id not in dailies])
    won = {game.deal_id for game in games if game.won and game.deal_id}
    pars = {deal: run.ms for deal, run in pars_of(won).items()} if won else {}
    fields = _fields({each.race for each in others.values() if each.race})
    return [
        _summary(
            game,
            daily := dailies.get(game.id, AsDaily()),
            seat := others.get(game.id, AsOther()),
            fields.get(seat.race or "", Field()),
            par_ms=pars.get(game.deal_id or "") if game.won else None,
            known=game.cards_known or daily.ranked is False or seat.seen_before,
        )
        for game in games
    ]


def _as_dailies(ids: list[str]) -> dict[str, AsDaily]:
    if not ids:
        return {}
    attempts = Attempt.objects.filter(game__in=ids).annotate(counts=COUNTS)
    found = attempts.values_list("game", "daily__date", "ranked", "counts")
    return {id: AsDaily._make(fields) for id, *fields in found}


def _as_others(ids: list[str]) -> dict[str, AsOther]:
    if not ids:
        return {}
    seat = (f"seat__{n}" for n in ("race", "race__kind", "rank", "rating_before", "rating_after"))
    found = Game.objects.filter(id__in=ids).values_list(
        "id", Exists(_SEEN_BEFORE), "excused", *seat
    )
    return {id: AsOther._make(fields) for id, *fields in found}


def _fields(race_ids: Collection[str]) -> dict[str, Field]:
    if not race_ids:
        return {}
    seats = Seat.objects.filter(race__in=race_ids).values_list("race", "race__aborted")
    counted = seats.annotate(
        firsts=Count("id", filter=Q(rank=1)),
        people=Count("player", filter=Q(player__is_bot=False, game__seq__gt=0), distinct=True),
        strongest=Count("id", filter=Q(level=max(LEVELS))),
        highest=Max("rating_before"),
    )
    return {
        race: Field(firsts, people, strongest, highest, was_called_off=bool(aborted))
        for race, aborted, firsts, people, strongest, highest in counted
    }


def _summary(
    game: Game, daily: AsDaily, seat: AsOther, field: Field, par_ms: int | None, known: bool
) -> Summary:
    stands = daily.counts and not game.held
    won = game.won or (seat.place == 1 and field.firsts == 1)
    counts = stands and not known and (won or not (field.was_called_off or seat.excused))
    had_help = game.hinted or seat.kind == Race.Kind.RECORDING  # Anyone may watch one.
    summary = Summary(
        game_id=game.id,
        player_id=game.player_id,
        variant=game.variant,
        kind=game.kind,
        created_at=game.created_at,
        month=(daily.day or game.created_at.astimezone(UTC).date()).replace(day=1),
        public=stands and game.ended_at is not None,
        known=known,
        counts=counts,
        won=won,
        timed=counts and game.won and not had_help,
        score=game.score,
        ms=game.score_ms,
        moves=game.score_moves,
        par_ms=par_ms,
        day=daily.day if daily.ranked else None,
        race=seat.race or "",
        place=seat.place,
        rating_before=seat.rating_before,
        rating_after=seat.rating_after,
    )
    if counts and won and game.deal and not had_help:
        win = Win(summary, game, game.deal, field)
        summary.badges = " ".join(badge.id for badge in BADGES if badge.is_earned_by(win))
    return summary
