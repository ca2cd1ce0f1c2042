from datetime import datetime

from django.http import HttpRequest
from django.utils import timezone
from ninja import Router, Schema

from games.players.credentials import PlayerRequest, player_of
from games.progress import history, services
from games.web.links import link_to
from games.web.schemas import answers

router = Router(tags=["progress"])


class GameTotals(Schema):
    variant: str
    played: int
    won: int
    best_seconds: float | None
    fewest_moves: int | None
    rating: int | None
    provisional: bool | None


class PlayerProfile(Schema):
    id: str
    name: str
    bot: bool
    guest: bool
    played: int
    won: int
    streak: int
    longest_streak: int
    games: list[GameTotals]
    badges: list[str]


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
def profile(request: HttpRequest, id: str) -> PlayerProfile:
    """A player's totals, bests and badges. A guest's or a hidden player's is theirs alone."""
    visitor = player_of(request)
    player = services.visible_player(id, visitor)
    found = services.profile_of(player, visitor == player, timezone.now())
    return PlayerProfile(
        id=player.id,
        name=player.bare_name,
        bot=player.is_bot,
        guest=player.is_guest,
        played=found.played,
        won=found.won,
        streak=found.streak,
        longest_streak=found.longest_streak,
        games=[
            GameTotals(
                variant=tally.rules.id,
                played=tally.played,
                won=tally.won,
                best_seconds=None if tally.best_ms is None else tally.best_ms / 1000,
                fewest_moves=tally.fewest_moves,
                rating=tally.rating.value if tally.rating else None,
                provisional=tally.rating.provisional if tally.rating else None,
            )
            for tally in found.tallies
        ],
        badges=[badge.id for badge in found.badges],
    )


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
            id=(game := past.game).id,
            url=link_to(request, game.get_absolute_url()),
            variant=game.variant,
            mode=game.kind,
            status=game.status(now),
            created_at=game.created_at,
            score=game.score,
            seconds=game.score_ms / 1000,
            moves=game.score_moves,
            place=past.place,
            hinted=game.hinted,
            cards_known=past.known,
            held=game.held or past.struck,
        )
        for past in page.games
    ]
    return OwnGames(games=games, next=page.next)
