from django.core.exceptions import ValidationError
from django.http import HttpRequest
from ninja import Router, Schema

from games.players.credentials import PlayerRequest, issue_token
from games.players.models import Player
from games.players.services import become_bot, new_guest, rename
from games.web.limits.services import address_of
from games.web.refusals import Forbidden, Refusal
from games.web.schemas import answers

router = Router(tags=["players"])


class Guest(Schema):
    token: str
    name: str


class Me(Schema):
    id: str
    name: str
    guest: bool
    bot: bool


class NewName(Schema):
    name: str


def _me(player: Player) -> Me:
    return Me(id=player.id, name=player.bare_name, guest=player.is_guest, bot=player.is_bot)


@router.post("/guests", auth=None, response=answers(Guest))
def create_guest(request: HttpRequest) -> Guest:
    """Makes a guest, who can play everything but is on no public board."""
    guest = new_guest(address_of(request))
    return Guest(token=issue_token(guest), name=guest.name)


@router.get("/me", response=answers(Me))
def get_me(request: PlayerRequest) -> Me:
    """The caller, guest or account."""
    return _me(request.auth)


@router.patch("/me", response=answers(Me))
def rename_me(request: PlayerRequest, body: NewName) -> Me:
    """Renames the caller. No name may be an account's. A guest's need not be unique."""
    try:
        rename(request.auth, body.name)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from None
    return _me(request.auth)


@router.post("/me/bot", response=answers(Me))
def declare_bot(request: PlayerRequest) -> Me:
    """Makes the caller's account a bot, for good. It needs a token: a cookie is not enough."""
    if not request.headers.get("Authorization"):  # The browser may be a borrowed one.
        raise Forbidden("This needs an API token, or your password at /account/bot.")
    become_bot(request.auth)
    return _me(request.auth)
