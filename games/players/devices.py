"""Browsers that an account has used before, which a stranger's guesses must not lock out.

A signed cookie lists the accounts. It signs nobody in: it only chooses the limits that apply.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from games.players.models import Player
from games.players.names import key_of
from games.web.cookies import set_private_cookie
from games.web.ids import new_id

COOKIE = "device"
MOST_ACCOUNTS = 40  # The latest, on a computer that a class shares.


def _mark(player_id: str) -> str:
    """Hashed, so that the next user of the browser cannot tell who was there."""
    return salted_hmac("devices", player_id, algorithm="sha256").hexdigest()[:12]


def _id_and_marks(request: HttpRequest) -> list[str]:
    return (request.get_signed_cookie(COOKIE, default=None) or new_id()).split(".")


def remember_device(request: HttpRequest, response: HttpResponse, player_id: str) -> None:
    id, *marks = _id_and_marks(request)
    latest = [*dict.fromkeys([_mark(player_id), *marks])][:MOST_ACCOUNTS]
    set_private_cookie(response, COOKIE, ".".join([id, *latest]), settings.SESSION_COOKIE_AGE)


def known_device(request: HttpRequest, name: str) -> str | None:
    """The browser's id, if the account of this name has used it."""
    id, *marks = _id_and_marks(request)
    account = Player.objects.filter(name_key=key_of(name)).first() if marks else None
    return id if account and _mark(account.id) in marks else None
