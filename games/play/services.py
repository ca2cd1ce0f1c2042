"""Starting and changing games. Moves go through `referee` and `journal`."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.utils import timezone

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
from games.web import rows
from games.web.limits.services import Limit
from games.web.refusals import NotFound

NEW_GAMES = Limit("new games", 120, 600)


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
    return rows.insert(Game(player=player, kind=mode, variant=rules.id, **terms))


def find_game(player_id: str, id: str) -> Game | None:
    return rows.first(Game, "id = %s AND player_id = %s", id, player_id)


def own_game(player: object, id: str) -> Game:
    """Another player's game is refused just as one that does not exist."""
    if isinstance(player, Player) and (game := find_game(player.id, id)):
        return game
    raise NotFound("You have no such game. If it is yours, sign in first.")


def log_of(game: Game, after: int = 0) -> list[tuple[Move, int]]:
    """A game's moves with their times, as far as this copy of its row has got."""
    sql = "SELECT move, at_ms FROM play_loggedmove WHERE game_id = %s AND seq > %s AND seq <= %s"
    log = rows.fetch(f"{sql} ORDER BY seq", game.id, after, game.seq)
    return [(parse_move(move), at_ms) for move, at_ms in log]


def lock_games(ids: Iterable[str]) -> list[Game]:
    """Locks rows in the order that the journal does, and so holds up their moves."""
    return rows.select(Game, f"id {rows.ANY} ORDER BY id {rows.LOCKED}", list(ids))


def change_game(game: Game, **changes: object) -> None:
    """Changes a game that is locked, and tells its sockets."""
    for name, value in changes.items():
        setattr(game, name, value)
    game.version += 1
    rows.update(game, [*changes, "version"])
    progress.publish_on_commit(game.id, progress_of(game))


@transaction.atomic
def change_games(ids: Iterable[str], **changes: object) -> None:
    """Changes those that have not ended."""
    for game in lock_games(ids):
        if game.ended_at is None:
            change_game(game, **changes)


@transaction.atomic
def start_clock(id: str) -> None:
    """The time is read once the row is locked, so that no wait for it is on the player's clock."""
    for game in lock_games([id]):
        if game.opens_when_seen and not game.is_over(now := timezone.now()):
            change_game(game, opens_at=now)


def move_games_to_account(guest: Player, account: Player) -> None:
    Game.objects.filter(player=guest).update(player=account)
