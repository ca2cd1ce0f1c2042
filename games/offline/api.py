from typing import Annotated, Any

from django.utils import timezone
from django.utils.translation import gettext
from ninja import Path, Router, Schema
from pydantic import Field

from games.cards.engine.rules import VARIANTS
from games.offline import services
from games.players.credentials import PlayerRequest
from games.web.ids import ID_LENGTH, new_id
from games.web.schemas import Variant, answers

router = Router(tags=["offline"])

ID_PATTERN = rf"^[A-Za-z0-9]{{{ID_LENGTH}}}$"
TEN_YEARS_MS = 3650 * 24 * 3600 * 1000

Id = Annotated[str, Field(pattern=ID_PATTERN)]
Milliseconds = Annotated[int, Field(ge=0, le=TEN_YEARS_MS)]


class WantedDeals(Schema):
    variants: list[Variant] = Field(max_length=5, description="One for each deal that is wanted.")
    held: list[Id] = Field([], max_length=100, description="Deals that the device has already.")


class DealAhead(Schema):
    id: str = Field(description="For the game that will be played on it.")
    deal: str
    name: str
    difficulty: str
    position: dict[str, Any]


class DealsAhead(Schema):
    deals: list[DealAhead]


class OfflineLog(Schema):
    deal: Id
    after: int = Field(0, ge=0, description="How many of the game's moves come before these.")
    moves: list[tuple[Annotated[str, Field(max_length=40)], Milliseconds]] = Field(max_length=2000)
    elapsed_ms: Milliseconds = Field(0, description="How long ago the game began.")
    ended_ms: Milliseconds | None = Field(None, description="When its player ended it.")


class CheckedGame(Schema):
    id: str
    url: str
    status: str
    seq: int
    score: int


@router.post("/offline/deals", response=answers(DealsAhead))
def fetch_deals_ahead(request: PlayerRequest, wanted: WantedDeals) -> DealsAhead:
    """Proved deals with all their cards, to play offline. There may be fewer than were wanted."""
    games = [VARIANTS[variant] for variant in wanted.variants]
    found = [
        DealAhead(
            id=new_id(),
            deal=deal.id,
            name=gettext(VARIANTS[deal.variant].name),
            difficulty=deal.difficulty,
            position=deal.cards,
        )
        for deal in services.deals_ahead(request.auth, games, wanted.held, timezone.now())
    ]
    return DealsAhead(deals=found)


@router.put("/offline/games/{id}", response=answers(CheckedGame))
def send_offline_game(request: PlayerRequest, id: Path[Id], log: OfflineLog) -> CheckedGame:
    """Checks and stores a game that was played offline. Moves that are sent again count once."""
    now = timezone.now()
    played = services.Played(log.deal, log.after, log.moves, log.elapsed_ms, log.ended_ms)
    game = services.store_game(request.auth, id, played, now)
    url = request.build_absolute_uri(game.get_absolute_url())
    return CheckedGame(id=id, url=url, status=game.status(now), seq=game.seq, score=game.score)
