"""Starting and changing games. Moves go through `referee` and `journal`."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.cards.engine.goals import score_of
from games.cards.engine.moves import Move, parse_move
from games.cards.engine.position import Position
from games.cards.engine.rules import Rules
from games.cards.engine.visibility import silhouette
from games.deals.models import Deal
from games.deals.services import position_of
from games.play.events import progress, progress_of
from games.play.models import Game
from games.players.models import Player
from games.web.hooks import Hook
from games.web.limits.services import Limit
from games.web.refusals import NotFound

NEW_GAMES = Limit(gettext_noop("Too many new games."), 120, 600)

after_new_game = Hook[[Game]]()  # Its player may have left another for it.


def heights_of(position: Position) -> str:
    return " ".join(map(str, silhouette(position)))


def as_dealt(deal_id: str | None) -> dict[str, Any]:
    """The fields of a game that has this deal and no move yet."""
    if deal_id is None:
        return {}
    position = position_of(deal_id)
    return {"deal_id": deal_id, "score": score_of(position), "heights": heights_of(position)}


def new_game(player: Player, mode: str, rules: Rules, deal: Deal | None, **terms: Any) -> Game:
    """`terms` are Game's times and permissions. Without `opens_at` it waits to be opened."""
    terms |= as_dealt(deal.id if deal else None)
    game = Game.objects.create(player=player, kind=mode, variant=rules.id, **terms)
    after_new_game(game)
    return game


def find_game(player_id: str, id: str) -> Game | None:
    return Game.objects.filter(id=id, player_id=player_id).first()


def own_game(player: object, id: str) -> Game:
    """Another player's game is refused just as one that does not exist."""
    if isinstance(player, Player) and (game := find_game(player.id, id)):
        return game
    raise NotFound(_("You have no such game. If it is yours, sign in first."))


def log_of(game: Game, after: int = 0) -> list[tuple[Move, int]]:
    """A game's moves with their times, as far as this copy of its row has got."""
    moves = game.log.filter(seq__range=(after + 1, game.seq)).order_by("seq")
    log = moves.values_list("move", "at_ms")
    return [(parse_move(move), at_ms) for move, at_ms in log]


def in_lock_order(games: QuerySet[Game]) -> QuerySet[Game]:
    """Locks rows in the order that the journal does, and so holds up their moves."""
    return games.order_by("id").select_for_update(no_key=True)


def lock_games(ids: Iterable[str]) -> list[Game]:
    return list(in_lock_order(Game.objects.filter(id__in=ids)))


def change_game(game: Game, **changes: object) -> None:
    """Changes a game that is locked, and tells its sockets."""
    for name, value in changes.items():
        setattr(game, name, value)
    game.version += 1
    game.save(update_fields=[*changes, "version"])
    progress.publish_on_commit(game.id, progress_of(game))


@transaction.atomic
def change_games(ids: Iterable[str], **changes: object) -> None:
    """Changes those that have not ended."""
    for game in lock_games(ids):
        if game.ended_at is None:
            change_game(game, **changes)


@transaction.atomic
def start_clock(game: Game) -> bool:
    """False if the game has changed since this copy was read. No wait for the lock is charged."""
    now = timezone.now()
    if not game.opens_when_seen or game.is_over(now):
        return True
    unchanged = Game.objects.filter(id=game.id, version=game.version)
    if not unchanged.update(opens_at=now, version=game.version + 1):
        return False
    game.opens_at, game.version = now, game.version + 1
    progress.publish_on_commit(game.id, progress_of(game))
    return True


def move_games_to_account(guest: Player, account: Player) -> None:
    Game.objects.filter(player=guest).update(player=account)
