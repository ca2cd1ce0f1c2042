from django.http import HttpRequest
from django.utils import timezone
from ninja import Router

from games.play.replays import services
from games.play.replays.recording import Replay
from games.players.credentials import PlayerRequest, player_of
from games.web.schemas import answers

router = Router(tags=["replays"])


@router.get("/games/{slug:id}/replay", response=answers(Replay), auth=None)
def game_replay(request: HttpRequest, id: str) -> Replay:
    """A finished game, once its deal is open. Outside tournaments, its own player need not wait."""
    return services.replay_of(*services.watchable_game(id, player_of(request), timezone.now()))


@router.get("/deals/{slug:id}/solution", response=answers(Replay), auth=None)
def solution(request: HttpRequest, id: str) -> Replay:
    """The solver's line for an open deal. 409 while the caller is playing that deal unhinted."""
    now = timezone.now()
    return services.solution_of(services.solved_deal(id, now), player_of(request), now)


@router.post("/deals/{slug:id}/solution", response=answers(Replay))
def solution_as_hint(request: PlayerRequest, id: str) -> Replay:
    """The same, after marking the caller's running practice games of that deal as hinted."""
    now = timezone.now()
    deal = services.solved_deal(id, now)
    services.accept_as_hint(deal, request.auth, now)
    return services.solution_of(deal, request.auth, now)
