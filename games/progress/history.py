"""A player's games, newest first, a page at a time."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from django.db.models import Exists, F, Func, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext, gettext_noop

from games.cards.engine.rules import Rules
from games.leaderboards.placing import placings_of
from games.play.models import Game
from games.play.modes import modes
from games.players.models import Player
from games.progress.models import Summary
from games.progress.summaries import FINISHED, PRIVATE
from games.races.models import Seat
from games.web.refusals import NotFound, Refusal, game_named

PAGE = 25
RESULTS = {
    "won": gettext_noop("Won"),
    "lost": gettext_noop("Not won"),
    "unfinished": gettext_noop("Unfinished"),
}


@dataclass(frozen=True)
class Filter:
    rules: Rules | None = None
    mode: str = ""
    result: str = ""

    @classmethod
    def named(cls, variant: str, mode: str, result: str) -> Self:
        """From a request's words, each of which may be blank."""
        variant, mode, result = (word.strip().lower() for word in (variant, mode, result))
        for word, known, message in (
            (mode, modes(), gettext("%(text)s is not a mode. Choose from: %(known)s.")),
            (result, RESULTS, gettext("%(text)s is not a result. Choose from: %(known)s.")),
        ):
            if word and word not in known:
                raise Refusal(message % {"text": repr(word[:20]), "known": ", ".join(known)})
        return cls(game_named(variant) if variant else None, mode, result)

    def __bool__(self) -> bool:
        return bool(self.rules or self.mode or self.result)

    @property
    def columns(self) -> dict[str, object]:
        """What it asks of a Game or a Summary, but for the result."""
        asked = {"variant": self.rules and self.rules.id, "kind": self.mode}
        return {column: value for column, value in asked.items() if value}


@dataclass(frozen=True)
class Page:
    games: list[Any]  # With what `_annotated` adds.
    next: str | None  # The `before` of the next page.


def page_of(
    player: Player, is_own: bool, now: datetime, filter: Filter, before: str = "", most: int = PAGE
) -> Page:
    """Games that have been played, or else the player's own that can be carried on."""
    if filter.result == "unfinished":
        games = _to_carry_on(player, now).filter(**filter.columns)
        found: QuerySet[Any] = games if is_own else games.none()
    elif filter:
        found = Summary.objects.filter(player=player, **filter.columns)
        found = found.filter(won=filter.result == "won") if filter.result else found
        found = found if is_own else found.filter(public=True)
    else:  # From the games themselves, so that one is listed the moment that it ends.
        found = player.games.filter(FINISHED)
        found = found if is_own else found.exclude(PRIVATE)
    return _page(found, player, now, before, most)


def placed(page: Page, player: Player) -> Page:
    """Gives each daily that counts its `placing`."""
    dailies = [g for g in page.games if g.ranked and g.is_finished and not (g.struck or g.held)]
    placings = placings_of(player, [(game.rules, game.day, game) for game in dailies])
    for game, placing in zip(dailies, placings, strict=True):
        game.placing = placing
    return page


def every_game(player: Player, now: datetime, before: str) -> Page:
    """For the player alone. Unfinished games, and those without a move, are among them."""
    return _page(player.games.all(), player, now, before, PAGE)


def _to_carry_on(player: Player, now: datetime) -> QuerySet[Game]:
    """A practice deal that was only looked at is not worth coming back to."""
    return player.games.filter(Q(closes_at=None, seq__gt=0) | Q(closes_at__gt=now), ended_at=None)


def _page(found: QuerySet[Any], player: Player, now: datetime, before: str, most: int) -> Page:
    """A page begins after a game, not at a number, so it costs no more for being far back."""
    key = "game_id" if found.model is Summary else "id"
    if before := before.strip():
        if not (last := player.games.filter(id=before).first()):
            raise NotFound(
                gettext("That page of games begins at a game that is not in this history.")
            )
        found = found.filter(created_at__lte=last.created_at)
        found = found.exclude(created_at=last.created_at, **{f"{key}__gte": last.id})
    ids = list(found.order_by("-created_at", f"-{key}").values_list(key, flat=True)[: most + 1])
    games = _annotated(ids[:most], now) if ids else []
    return Page(games, ids[most - 1] if len(ids) > most else None)


def _annotated(ids: list[str], now: datetime) -> list[Any]:
    rivals = Seat.objects.filter(race=OuterRef("seat__race")).exclude(id=OuterRef("seat"))
    found = Game.objects.filter(id__in=ids).annotate(
        day=F("attempt__daily__date"),
        ranked=F("attempt__ranked"),
        listed=F("attempt__listed"),
        struck=F("attempt__struck"),
        known=Q(cards_known=True) | Q(summary__known=True),
        is_open=Q(deal__opens_at__lte=now),
        race=F("seat__race"),
        place=F("seat__rank"),
        shares_place=Exists(rivals.filter(rank=OuterRef("seat__rank"))),
        # Only the best placed is named, since a tournament's round may have hundreds.
        rival_id=Subquery(rivals.order_by("rank", "number").values("id")[:1]),
        other_rivals=Subquery(rivals.values(count=Func("id", function="count"))) - 1,
    )
    games: list[Any] = list(found.order_by("-created_at", "-id"))
    seat_ids = [game.rival_id for game in games if game.rival_id]
    seats = Seat.objects.select_related("player", "recording__player").in_bulk(seat_ids)
    for game in games:
        game.rival, game.is_finished = seats.get(game.rival_id), game.is_over(now)
    return games
