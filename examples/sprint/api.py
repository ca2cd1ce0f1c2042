from django.utils import timezone
from ninja import Router

from examples.sprint import services
from games.players.credentials import PlayerRequest

router = Router(tags=["sprint"])


@router.post("/sprints")
def start_sprint(request: PlayerRequest) -> dict[str, str]:
    return {"id": services.start(request.auth, timezone.now()).id}
