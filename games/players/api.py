from django.http import HttpRequest
from ninja import Router, Schema

from games.limits.services import address_of
from games.players.credentials import issue_token
from games.players.services import new_guest
from games.web.schemas import answers

router = Router(tags=["players"])


class Guest(Schema):
    token: str
    name: str


@router.post("/guests", auth=None, response=answers(Guest))
def create_guest(request: HttpRequest) -> Guest:
    """Makes a guest, who can play everything but is on no public board."""
    guest = new_guest(address_of(request))
    return Guest(token=issue_token(guest), name=guest.name)
