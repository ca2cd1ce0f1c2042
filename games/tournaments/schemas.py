"""What the tournaments' API takes and gives."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from ninja import Schema
from pydantic import AfterValidator, Field

from games.tournaments.models import (
    MOST_BREAK_SECONDS,
    MOST_MINUTES,
    MOST_ROUNDS,
    USUAL_BREAK_SECONDS,
)
from games.web.schemas import AnyCase, Variant

Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9]{1,40}$")]
Moment = Annotated[datetime, AfterValidator(lambda at: at if at.tzinfo else at.replace(tzinfo=UTC))]


class TournamentTerms(Schema):
    variant: Variant
    rounds: int = Field(ge=1, le=MOST_ROUNDS)
    minutes: int = Field(ge=1, le=MOST_MINUTES, description="The limit of each round.")
    break_seconds: int = Field(USUAL_BREAK_SECONDS, ge=0, le=MOST_BREAK_SECONDS)
    format: Annotated[Literal["points", "knockout"], AnyCase] = "points"
    starts_at: Moment | None = Field(None, description="In UTC, unless it has an offset.")
    name: str = ""
    listed: bool = False
    league: Id | None = Field(None, description="The id of a league, whose members alone may join.")
    bots: bool | None = Field(None, description="Whether bots may join. Unless listed, they may.")


class TournamentLink(Schema):
    id: str
    url: str
    code: str


class TournamentCode(Schema):
    code: str


class EntryId(Schema):
    entry: Id = Field(description="The `id` of the player's row.")


class Entrant(Schema):
    id: str
    name: str
    guest: bool
    bot: bool
    computer: bool
    level: int | None
    rank: int
    points: int
    gained: int | None = Field(description="In the last finished round, if they raced it.")
    wins: int
    out: bool
    left: bool
    away: bool = Field(description="Before a knockout: its start would put them out.")
    trophy: int | None


class ListedTournament(TournamentLink):
    name: str
    status: Literal["waiting", "playing", "finished"]
    variant: str
    format: Literal["points", "knockout"]
    round: int = Field(description="The one in play, or else the last. 0 before the first.")
    rounds: int
    minutes: int
    starts_at: datetime | None
    bots: bool
    count: int


class TournamentList(Schema):
    tournaments: list[ListedTournament]


class TournamentSummary(ListedTournament):
    phase: Literal["lobby", "round", "break", "finished"]
    break_seconds: int
    starts_in_ms: int | None = Field(description="To the next round, if its time is known.")
    paused: bool
    away: int
    needs: Literal["players", "deal"] | None
    race: str | None = Field(description="The race of that round.")
    round_winner: str | None
    replay: str | None = Field(description="The game that won the last finished round.")
    host: bool
    removed: bool
    you: Entrant | None
    page: int
    pages: int
    players: list[Entrant]
