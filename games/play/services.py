"""Starting, opening and ending games. Moves go through `referee` and `journal`."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from games.deals.models import Deal
from games.engine.moves import Move, parse_move
from games.engine.position import Position
from games.engine.rules import Rules
from games.engine.visibility import silhouette
from games.limits.services import Limit
from games.live.heartbeat import heartbeat
from games.play.models import Game
from games.play.news import progress
from games.players.models import Player
from games.web.refusals import NotFound

NEW_GAMES = Limit("new games", 120, 600)

# Sent once for each `game`, inside the transaction that ends it, with its row locked. A receiver
# that must lock other games does so after the commit, or two of them could deadlock.
game_ended = Signal()


def heights_of(position: Position) -> str:
    return " ".join(map(str, silhouette(position)))


def _dealt(deal: Deal) -> dict[str, Any]:
    return {"deal": deal, "score": deal.position.cards_up, "heights": heights_of(deal.position)}


def new_game(player: Player, kind: str, rules: Rules, deal: Deal | None, **terms: Any) -> Game:
    """`terms` are Game's times and permissions. Without `opens_at` it waits to be opened."""
    dealt = _dealt(deal) if deal else {}
    return Game.objects.create(player=player, kind=kind, variant=rules.id, **dealt, **terms)


def own_game(player: object, id: str) -> Game:
    """Another player's game is refused just as one that does not exist."""
    game = isinstance(player, Player) and Game.objects.filter(id=id, player=player).first()
    if not game:
        raise NotFound("You have no such game. If it is yours, sign in first.")
    return game


def log_of(game: Game, after: int = 0) -> list[tuple[Move, int]]:
    """A game's moves with their times, as far as this copy of its row has got."""
    rows = game.log.filter(seq__gt=after, seq__lte=game.seq).order_by("seq")
    return [(parse_move(move), at_ms) for move, at_ms in rows.values_list("move", "at_ms")]


def lock(games: QuerySet[Game]) -> list[Game]:
    """Locks rows in the order that the journal does, and so holds up their moves."""
    return list(games.select_for_update(no_key=True, of=["self"]).order_by("id"))


@transaction.atomic
def change_games(ids: Iterable[str], **changes: Any) -> None:
    """Changes games that have not ended, and tells their sockets."""
    running = [game.id for game in lock(Game.objects.filter(id__in=ids, ended_at=None))]
    Game.objects.filter(id__in=running).update(version=F("version") + 1, **changes)
    progress.changed(*running)


def open_games(ids: Iterable[str], deal: Deal, opens_at: datetime, closes_at: datetime) -> None:
    change_games(ids, opens_at=opens_at, closes_at=closes_at, **_dealt(deal))


@transaction.atomic
def start_clock(id: str) -> None:
    """The time is read once the row is locked, so that no wait for it is on the player's clock."""
    if lock(Game.objects.filter(id=id, opens_at=None, closes_at__gt=timezone.now())):
        change_games([id], opens_at=timezone.now())


@transaction.atomic
def end_games(ids: Iterable[str], now: datetime) -> None:
    """Ends games as they stand. One that has ended already is left alone."""
    games = lock(Game.objects.filter(id__in=ids, ended_at=None))
    for game in games:
        game.version += 1
        game.ended_at = game.stops_at(now)
        game.save(update_fields=["version", "ended_at"])
        game_ended.send(Game, game=game)
    progress.changed(*(game.id for game in games))


def end_overdue_games(now: datetime) -> None:
    now = heartbeat.judged_until(now)  # A move that came just in time may still be waiting.
    overdue = Game.objects.filter(ended_at=None, closes_at__isnull=False, closes_at__lte=now)
    # A few at a time, so that a day's close does not hold up the moves of other games.
    while ids := list(overdue.values_list("id", flat=True)[:20]):
        end_games(ids, now)


def move_games_to_account(guest: Player, account: Player, **_: object) -> None:
    Game.objects.filter(player=guest).update(player=account)
