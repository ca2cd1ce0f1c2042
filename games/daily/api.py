import datetime

from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from ninja import Router, Schema

from games.daily import services
from games.daily.days import day_named
from games.daily.export import export_of
from games.daily.models import Attempt
from games.daily.sharing import share_of
from games.daily.streaks import streak_of
from games.deals.rivals import par_of
from games.players.credentials import PlayerRequest
from games.web.limits.services import address_of
from games.web.refusals import Conflict, NotFound, game_named
from games.web.schemas import answers
from games.web.zones import zone_named

router = Router(tags=["daily"])


class DailyChoice(Schema):
    timezone: str | None = None
    date: str | None = None


class StartedDaily(Schema):
    id: str
    url: str
    date: datetime.date


def _started(request: PlayerRequest, attempt: Attempt) -> StartedDaily:
    url = request.build_absolute_uri(attempt.game.get_absolute_url())
    return StartedDaily(id=attempt.game.id, url=url, date=attempt.daily.date)


@router.post("/daily/{variant}", response=answers(StartedDaily))
def start_daily(
    request: PlayerRequest, variant: str, body: DailyChoice | None = None
) -> StartedDaily:
    """Starts today's attempt, or returns the one already started.

    Today is the date in `timezone`, an IANA name, or else in UTC. `date` asks for an earlier one
    that is still open. The clock starts when the game's socket first sends the cards.
    """
    rules, now, choice = game_named(variant), timezone.now(), body or DailyChoice()
    zone = zone_named(choice.timezone or "")
    day = day_named(choice.date, now) if choice.date else None
    return _started(request, services.start(request.auth, rules, now, zone, day, request))


@router.post("/daily/{variant}/{date}/retry", response=answers(StartedDaily))
def retry_daily(request: PlayerRequest, variant: str, date: str) -> StartedDaily:
    """Once the caller's attempt at an open day is over, starts an unranked game of its deal.

    If one is in progress, it is returned instead.
    """
    now = timezone.now()
    daily = services.daily_on(game_named(variant), day_named(date, now))
    return _started(request, services.retry(request.auth, daily, now))


class SharedResult(Schema):
    url: str
    text: str


@router.get("/daily/{variant}/{date}/share", response=answers(SharedResult))
def share_result(request: PlayerRequest, variant: str, date: str) -> SharedResult:
    """The caller's finished attempt, as a text and a link. Anyone with the link can chase it."""
    now, player = timezone.now(), request.auth
    daily = services.daily_on(game_named(variant), day_named(date, now))
    if not (attempt := services.attempts_of(player).filter(daily=daily).first()):
        raise NotFound("You have no attempt at this daily.")
    if not attempt.game.is_over(now):
        raise Conflict("Your attempt is not over yet.")
    par = par_of(daily.deal_id)
    share = share_of(request, attempt, par.ms if par else None, streak_of(player, now).current)
    return SharedResult(url=share.url, text=share.text)


_LINES = {"description": "JSON Lines", "content": {"application/x-ndjson": {}}}


@router.get(
    "/daily/{variant}/{date}/games",
    auth=None,
    response=answers(None),
    openapi_extra={"responses": {200: _LINES}},
)
def export_day(request: HttpRequest, variant: str, date: str) -> StreamingHttpResponse:
    """A closed day, streamed as JSON Lines: the `deal`, each public `game`, and then `end`."""
    now = timezone.now()
    daily = services.daily_on(game_named(variant), day_named(date, now))
    lines = export_of(daily, address_of(request), now)
    # Django would compress each part as a file of its own, and many clients read only the first.
    plain = {"Content-Encoding": "identity"}
    return StreamingHttpResponse(lines, content_type="application/x-ndjson", headers=plain)
