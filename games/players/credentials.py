"""Who a request or a socket is from."""

import secrets
from hashlib import sha256

from django.contrib import auth
from django.db.models import F
from django.http import HttpRequest, parse_cookie
from django.utils.translation import gettext as _
from ninja.security.base import AuthBase
from ninja.utils import check_csrf

from games.live.events import Event, Feed
from games.players.models import Player, Token
from games.web.gate import Message, header
from games.web.refusals import Forbidden
from games.web.sessions import session_of


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def issue_token(player: Player, label: str = "") -> str:
    token = secrets.token_hex(24)
    Token.objects.create(player=player, digest=_digest(token), label=label)
    return token


def _bearer(authorization: str) -> Player | None:
    scheme, _, token = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        return None
    return Player.objects.filter(tokens__digest=_digest(token.strip()), is_active=True).first()


def player_of(request: HttpRequest) -> Player | None:
    """Whoever a request is from, by its token if it has one, or else by its cookie."""
    if authorization := request.headers.get("Authorization"):
        return _bearer(authorization)
    return request.user if isinstance(request.user, Player) else None


class TokenOrCookie(AuthBase):
    openapi_type = "http"
    openapi_scheme = "bearer"

    def __call__(self, request: HttpRequest) -> Player | None:
        player = player_of(request)
        if player and not request.headers.get("Authorization") and check_csrf(request):
            raise Forbidden(_("A request made with a cookie needs its X-CSRFToken header."))
        return player


class PlayerRequest(HttpRequest):
    """A request that the API has authenticated."""

    auth: Player


def is_cross_site(scope: Message) -> bool:
    """Whether a page of another site opened this socket."""
    origin = header(scope, b"origin").lower()
    return bool(origin) and origin.partition("://")[2] != header(scope, b"host").lower()


def player_of_socket(scope: Message) -> Player | None:
    """A cookie counts only with our own Origin, since any page can make a browser send it."""
    if authorization := header(scope, b"authorization"):
        return _bearer(authorization)
    if not header(scope, b"origin") or is_cross_site(scope):
        return None
    request = HttpRequest()
    cookies = parse_cookie(header(scope, b"cookie"))
    request.session = session_of(cookies)
    user = auth.get_user(request)
    return user if isinstance(user, Player) else None


def _access_versions(ids: list[str]) -> dict[str, int]:
    found = Player.objects.filter(id__in=ids).values_list("id", "access_version")
    return dict.fromkeys(ids, 2**31) | dict(found)  # Deletion is the last change.


def _access(ids: list[str]) -> dict[str, Event]:
    return {id: {"version": version} for id, version in _access_versions(ids).items()}


access = Feed("access", _access, _access_versions)


def recheck_sockets(player_id: str) -> None:
    """Closes, in every process, each socket of a player whose session or token no longer works."""
    Player.objects.filter(id=player_id).update(access_version=F("access_version") + 1)
    access.changed(player_id)
