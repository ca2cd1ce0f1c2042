import datetime

from django.utils import timezone
from ninja import Router, Schema

from games.daily import services
from games.players.credentials import PlayerRequest
from games.web.refusals import game_named
from games.web.schemas import answers

router = Router(tags=["daily"])


class StartedDaily(Schema):
    id: str
    url: str
    date: datetime.date


@router.post("/daily/{variant}", response=answers(StartedDaily))
def start_daily(request: PlayerRequest, variant: str) -> StartedDaily:
    """Starts today's attempt, or returns the one already started.

    Its clock starts when its socket first sends the cards.
    """
    attempt = services.start(request.auth, game_named(variant), timezone.now())
    url = request.build_absolute_uri(attempt.game.get_absolute_url())
    return StartedDaily(id=attempt.game.id, url=url, date=attempt.daily.date)
