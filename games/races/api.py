from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from ninja import Router

from games.cards.engine.rules import VARIANTS
from games.play.models import Game
from games.players.credentials import PlayerRequest
from games.races import schemas
from games.races.events import queue_lengths
from games.races.listings import live_races
from games.races.models import Challenge, Race, Seat
from games.races.order import Standing
from games.races.roster import Roster
from games.races.schemas import Seated, Summary
from games.races.services import challenges, computers, ghosts, rematches, rooms, seating
from games.web.limits.services import address_of
from games.web.links import link_to
from games.web.schemas import answers

router = Router(tags=["races"])
Answer = dict[str, Any]


def _link(request: HttpRequest, thing: Race | Challenge) -> Answer:
    return {"id": thing.id, "url": link_to(request, thing.get_absolute_url())}


def _seated(request: HttpRequest, seat: Seat) -> Answer:
    return _link(request, seat.race) | {"game": seat.game_id, "code": seat.race.code or None}


def _effort(game: Game | None, part: Standing | None = None) -> Answer:
    assert game is not None
    best = part or game
    figures = {"score": best.score, "seconds": best.score_ms / 1000, "moves": best.score_moves}
    return {"name": game.player.public_name, **figures}


@router.post("/races", response=answers(Seated))
def open_room(request: PlayerRequest, terms: schemas.RoomTerms) -> Answer:
    """Opens a private race, of two seats unless asked, with the caller seated as its host."""
    rules, now = VARIANTS[terms.variant], timezone.now()
    choices = terms.seats, terms.minutes, terms.undo, terms.show_cards
    return _seated(request, rooms.open_room(request.auth, rules, now, *choices))


@router.get("/races", auth=None, response=answers(schemas.Lobby))
def lobby(request: HttpRequest) -> Answer:
    """The public races under way, and how many players are in each game's queue."""
    races = [
        _link(request, race)
        | {"variant": race.variant, "names": [s.name for s in race.seats.all()]}
        for race in live_races()
    ]
    return {"races": races, "waiting": queue_lengths()}


@router.post("/races/join", response=answers(Seated))
def join_by_code(request: PlayerRequest, room: schemas.RoomCode) -> Answer:
    """Takes a seat in the room that has this code."""
    race = rooms.find_room(room.code, address_of(request), timezone.now())
    return _seated(request, seating.join(race.id, request.auth, timezone.now()))


@router.post("/races/computer", response=answers(Seated))
def race_computer(request: PlayerRequest, terms: schemas.ComputerTerms) -> Answer:
    """Starts an unrated race against the computer, at the suggested level unless one is given."""
    rules = VARIANTS[terms.variant]
    return _seated(
        request, computers.race_computer(request.auth, rules, terms.level, timezone.now())
    )


@router.post("/races/recording", response=answers(Seated))
def race_recording(request: PlayerRequest, terms: schemas.OfGame) -> Answer:
    """Starts an unrated race against a recorded run near the caller's level, if there is one."""
    seat = ghosts.race_recording(request.auth, VARIANTS[terms.variant], timezone.now())
    return _seated(request, seat)


@router.get("/races/{slug:id}", auth=None, response=answers(Summary))
def show_race(request: HttpRequest, id: str) -> Answer:
    """How a race stands."""
    return Roster.load(id, timezone.now()).summary()


@router.post("/races/{slug:id}/join", response=answers(Seated))
def join_race(request: PlayerRequest, id: str) -> Answer:
    """Takes a seat. Joining twice gives the same one, and a full race is a 409."""
    return _seated(request, seating.join(id, request.auth, timezone.now()))


@router.post("/races/{slug:id}/start", response=answers(Summary))
def start_as_filled(request: PlayerRequest, id: str) -> Answer:
    """For a room's host: starts with the seats that are filled, once those are ready."""
    rooms.start_as_filled(id, request.auth, timezone.now())
    return show_race(request, id)


@router.post("/races/{slug:id}/computer", response=answers(Summary))
def seat_computer(request: PlayerRequest, id: str, which: schemas.Level) -> Answer:
    """For a room's host: gives a free seat to the computer."""
    computers.add_to_room(id, request.auth, which.level, timezone.now())
    return show_race(request, id)


@router.post("/races/{slug:id}/free", response=answers(Summary))
def free_seat(request: PlayerRequest, id: str, which: schemas.SeatNumber) -> Answer:
    """For a room's host: frees the computer's seat, or that of someone who is not ready."""
    rooms.free_seat(id, request.auth, which.seat, timezone.now())
    return show_race(request, id)


@router.post("/races/{slug:id}/rematch", response=answers(Seated))
def rematch(request: PlayerRequest, id: str) -> Answer:
    """Offers a rematch of a finished race, or accepts the one on offer."""
    return _seated(request, rematches.rematch(id, request.auth, timezone.now()))


@router.post("/races/{slug:id}/decline", response=answers(Summary))
def decline_rematch(request: PlayerRequest, id: str) -> Answer:
    """Declines the rematch that is on offer after this race, if there is one."""
    rematches.decline(id, request.auth, timezone.now())
    return show_race(request, id)


@router.post("/challenges", response=answers(schemas.Link))
def issue_challenge(request: PlayerRequest, finished: schemas.FinishedGame) -> Answer:
    """Turns one of the caller's finished games into a link that anyone can race."""
    return _link(request, challenges.issue(request.auth, finished.game, timezone.now()))


@router.get("/challenges/{slug:id}", auth=None, response=answers(schemas.ChallengeSummary))
def show_challenge(request: HttpRequest, id: str) -> Answer:
    """The run to beat, and the latest attempts at it."""
    challenge = challenges.find(id)
    return _link(request, challenge) | {
        "variant": challenge.game.variant,
        "run": _effort(challenge.game, challenges.to_beat(challenge)),
        "attempts": [
            _effort(seat.game) | {"race": seat.race_id, "rank": seat.rank}
            for seat in challenges.attempts(challenge)
        ],
    }


@router.post("/challenges/{slug:id}/accept", response=answers(Seated))
def accept_challenge(request: PlayerRequest, id: str) -> Answer:
    """Starts an unrated race against the challenge's recording, on the same deal."""
    return _seated(request, challenges.accept(challenges.find(id), request.auth, timezone.now()))
