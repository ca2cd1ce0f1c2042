"""What the race routes take and give. The pages' forms are checked by the same rules."""

from typing import Literal

from ninja import Schema
from pydantic import Field

from games.races.services.computers import LEVEL_NAMES
from games.races.services.rooms import MOST_MINUTES, MOST_SEATS
from games.web.schemas import Variant


class OfGame(Schema):
    variant: Variant


class RoomTerms(OfGame):
    seats: int = Field(2, ge=2, le=MOST_SEATS)
    minutes: int | None = Field(None, ge=1, le=MOST_MINUTES)
    undo: bool = True
    show_cards: bool = Field(False, description="Spectators see the racers’ tables as they play.")


class Level(Schema):
    level: int | None = Field(None, ge=min(LEVEL_NAMES), le=max(LEVEL_NAMES))


class ComputerTerms(OfGame, Level):
    pass


class RoomCode(Schema):
    code: str


class SeatNumber(Schema):
    seat: int


class FinishedGame(Schema):
    game: str = Field(pattern=r"^[A-Za-z0-9]{1,64}$")


class Link(Schema):
    id: str
    url: str


class Seated(Link):
    game: str
    code: str | None


class Racer(Schema):
    seat: int
    name: str
    kind: Literal["player", "bot", "computer", "recording"]
    guest: bool
    level: int | None
    status: Literal["waiting", "playing", "won", "ended"]
    ready: bool
    learning: bool = Field(description="They left their seat for the game’s lesson.")
    offline: bool
    cut_off: Literal["absent", "no_move", "decided", "stopped"] | None
    score: int
    seconds: float
    moves: int
    heights: list[int]
    undos: int
    rows: int = Field(description="Dealt onto the piles.")
    backing: int = Field(description="Undos since their last other move.")
    stuck: bool
    rank: int | None
    rating_before: int | None
    rating_after: int | None


class Summary(Schema):
    id: str
    status: Literal["waiting", "countdown", "playing", "finished", "aborted"]
    kind: Literal["room", "quick", "recording", "computer", "round"]
    variant: str
    seats: int
    field: int
    host: int | None
    minutes: int
    undo: bool
    show_cards: bool
    rated: bool
    dealt: bool
    starts_in_ms: int | None
    first_move_in_ms: int | None
    closes_in_ms: int | None
    last_minute: bool
    paused_ms: int
    unrated_for: Literal["held", "no_move", "outage"] | None
    aborted: Literal["expired", "left", "no_move", "declined", "matched"] | None
    rematch: str | None
    players: list[Racer]


class LiveRace(Link):
    variant: str
    names: list[str]


class Lobby(Schema):
    races: list[LiveRace]
    waiting: dict[str, int]


class Effort(Schema):
    name: str
    score: int
    seconds: float
    moves: int


class RankedEffort(Effort):
    race: str
    rank: int


class ChallengeSummary(Link):
    variant: str
    run: Effort
    attempts: list[RankedEffort]
