from typing import Annotated, Literal

from django.utils import timezone
from ninja import Router, Schema

from games.engine.rules import VARIANTS
from games.players.credentials import PlayerRequest
from games.practice import services
from games.solver.verdict import Difficulty
from games.web.schemas import AnyCase, Variant, answers

router = Router(tags=["practice"])


class Practice(Schema):
    variant: Variant
    difficulty: Annotated[Difficulty | None, AnyCase] = None
    shuffle: Annotated[Literal["proved", "plain"], AnyCase] = "proved"


class StartedGame(Schema):
    id: str
    url: str


@router.post("/games", response=answers(StartedGame))
def start_practice(request: PlayerRequest, wanted: Practice) -> StartedGame:
    """Starts a practice game, on a deal that is proved winnable unless `shuffle` is `plain`."""
    rules, plain = VARIANTS[wanted.variant], wanted.shuffle == "plain"
    game = services.start(request.auth, rules, timezone.now(), wanted.difficulty or "", plain)
    return StartedGame(id=game.id, url=request.build_absolute_uri(game.get_absolute_url()))
