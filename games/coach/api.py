from django.utils import timezone
from ninja import Router

from games.coach import services
from games.coach.answers import Hint, Review
from games.players.credentials import PlayerRequest
from games.web.schemas import answers

router = Router(tags=["coach"])


@router.post("/games/{slug:id}/hint", response=answers(Hint))
def hint(request: PlayerRequest, id: str) -> Hint:
    """A hint for the caller's practice game, which it marks. Ask again while `searching`."""
    return services.ask_for_hint(request.auth, id, timezone.now())


@router.post("/games/{slug:id}/review", response=answers(Review))
def review(request: PlayerRequest, id: str, as_hint: bool = False) -> Review:
    """Where a finished game turned, by mistake or by luck. Ask again while `searching`."""
    return services.ask_for_review(request.auth, id, timezone.now(), as_hint)
