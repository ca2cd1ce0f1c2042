from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from django.utils import timezone
from ninja import Field, Router, Schema
from pydantic import AfterValidator, BeforeValidator

from games.players.credentials import PlayerRequest, player_of
from games.progress import history, services
from games.web.links import link_to
from games.web.schemas import answers

router = Router(tags=["progress"])

Seconds = Annotated[float, AfterValidator(lambda ms: ms / 1000)]


class GameTotals(Schema):
    variant: str = Field(validation_alias="rules.id")
    played: int
    won: int
    best_seconds: Seconds | None = Field(validation_alias="best_ms")
    fewest_moves: int | None
    rating: int | None = Field(None, validation_alias="rating.value")
    provisional: bool | None = Field(None, validation_alias="rating.provisional")


class PlayerProfile(Schema):
    id: str = Field(validation_alias="player.id")
    name: str = Field(validation_alias="player.bare_name")
    bot: bool = Field(validation_alias="player.is_bot")
    guest: bool = Field(validation_alias="player.is_guest")
    played: int
    won: int
    streak: int
    longest_streak: int
    games: list[GameTotals] = Field(validation_alias="tallies")
    badges: list[Annotated[str, BeforeValidator(lambda badge: badge.id)]]


class OwnGame(Schema):
    id: str
    url: str
    variant: str
    mode: str
    status: str
    created_at: datetime
    score: int
    seconds: float
    moves: int
    place: int | None
    hinted: bool
    cards_known: bool
    held: bool


class OwnGames(Schema):
    games: list[OwnGame]
    next: str | None


@router.get("/players/{id}", auth=None, response=answers(PlayerProfile))
def profile(request: HttpRequest, id: str) -> services.Profile:
    """A player's totals, bests and badges. A guest's or a hidden player's is theirs alone."""
    visitor = player_of(request)
    player = services.visible_player(id, visitor)
    return services.profile_of(player, visitor == player, timezone.now())


@router.get("/me/games", response=answers(OwnGames))
def own_games(
    request: PlayerRequest, variant: str = "", mode: str = "", result: str = "", before: str = ""
) -> OwnGames:
    """The caller's games, newest first. Pass `next` as `before` for the page that follows.

    With no filter, every game is listed. With one, those that count as played are, unless
    `result` is `unfinished`. Its other values are `won` and `lost`.
    """
    now, filter = timezone.now(), history.Filter.named(variant, mode, result)
    if filter:
        page = history.page_of(request.auth, True, now, filter, before)
    else:
        page = history.every_game(request.auth, now, before)
    games = [
        OwnGame(
            id=game.id,
            url=link_to(request, game.get_absolute_url()),
            variant=game.variant,
            mode=game.kind,
            status=game.status(now),
            created_at=game.created_at,
            score=game.score,
            seconds=game.score_ms / 1000,
            moves=game.score_moves,
            place=game.place,
            hinted=game.hinted,
            cards_known=bool(game.known),
            held=bool(game.held or game.struck),
        )
        for game in page.games
    ]
    return OwnGames(games=games, next=page.next)
