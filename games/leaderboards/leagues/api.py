from django.utils import timezone
from ninja import Router, Schema

from games.daily.days import day_named
from games.leaderboards.api import BoardRow, row_of
from games.leaderboards.leagues import services
from games.leaderboards.leagues.models import League
from games.players.credentials import PlayerRequest
from games.web.refusals import game_named
from games.web.schemas import answers

router = Router(tags=["leagues"])


class OwnLeague(Schema):
    id: str
    name: str
    variant: str


class LeagueBoards(Schema):
    daily: list[BoardRow]
    week: list[BoardRow]


@router.get("/leagues", response=answers(list[OwnLeague]))
def own_leagues(request: PlayerRequest) -> list[League]:
    """The leagues that the caller is in."""
    return services.leagues_of(request.auth)


@router.get("/leagues/{id}/{variant}/{date}", response=answers(LeagueBoards), exclude_none=True)
def league_standings(request: PlayerRequest, id: str, variant: str, date: str) -> LeagueBoards:
    """For members: the league's board for a day, and for the week that holds it."""
    roster = services.roster_for(request.auth, id)
    found = roster.boards(game_named(variant), day_named(date, timezone.now()))
    return LeagueBoards(**{kind: [*map(row_of, rows)] for kind, rows in found.items()})
