"""From a game to its summary. All the rules of what counts are here."""

from collections.abc import Collection
from datetime import UTC
from typing import Any

from django.db.models import Count, Exists, F, Max, OuterRef, Q, TextField
from django.db.models.functions import Cast

from games.cards.computer.levels import LEVELS
from games.daily.models import COUNTS, Attempt
from games.deals.rivals import pars_of
from games.play.models import Game
from games.progress.badges import BADGES, Field, Win
from games.progress.models import Summary
from games.races.models import Race, Seat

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


def summaries_of(game_ids: Collection[str]) -> list[Summary]:
    """As the games stand now. One that is unfinished, or a closed account's, has none."""
    found = Game.objects.filter(FINISHED, id__in=game_ids, player__is_active=True)
    games: list[Any] = list(
        found.select_related("deal")
        .defer("deal__cards")
        .annotate(ranked=F("attempt__ranked"), is_private=PRIVATE)
        .annotate(day=F("attempt__daily__date"), race=F("seat__race"), place=F("seat__rank"))
        .annotate(before=F("seat__rating_before"), after=F("seat__rating_after"))
        .annotate(race_kind=F("seat__race__kind"))
    )
    # A ranked daily is always a first look, and its deal has too many games to search.
    others = [game.id for game in games if game.ranked is None and not game.cards_known]
    seen = _seen_before(others) if others else set()
    pars = pars_of({game.deal_id for game in games if game.won})
    fields = _fields({game.race for game in games if game.race})
    return [
        _summary(
            game,
            fields.get(game.race, Field()),
            par_ms=pars[game.deal_id].ms if game.won and game.deal_id in pars else None,
            known=game.cards_known or game.ranked is False or game.id in seen,
        )
        for game in games
    ]


def _seen_before(game_ids: Collection[str]) -> set[str]:
    return {
        *Game.objects.filter(Exists(_SEEN_BEFORE), id__in=game_ids).values_list("id", flat=True)
    }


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


def _summary(game: Any, field: Field, par_ms: int | None, known: bool) -> Summary:
    """`game` has the annotations that `summaries_of` gives it."""
    public = not game.is_private
    won = game.won or (game.place == 1 and field.firsts == 1)
    counts = public and not known and (won or not field.was_called_off)
    had_help = game.hinted or game.race_kind == Race.Kind.RECORDING  # Anyone may watch one.
    summary = Summary(
        game_id=game.id,
        player_id=game.player_id,
        variant=game.variant,
        kind=game.kind,
        created_at=game.created_at,
        month=game.ended_at.astimezone(UTC).date().replace(day=1),
        public=public,
        known=known,
        counts=counts,
        won=won,
        timed=counts and game.won and not had_help,
        score=game.score,
        ms=game.score_ms,
        moves=game.score_moves,
        par_ms=par_ms,
        day=game.day if game.ranked else None,
        race=game.race or "",
        place=game.place,
        rating_before=game.before,
        rating_after=game.after,
    )
    if counts and won and game.deal and not had_help:
        win = Win(summary, game, game.deal, field)
        summary.badges = " ".join(badge.id for badge in BADGES if badge.is_earned_by(win))
    return summary
