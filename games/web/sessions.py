"""A guest has nothing but a session, so its cookie is this site's own, and is never thrown away.

Cookies ignore ports, so a browser may also hold those of other sites on this host.
"""

from collections.abc import Mapping

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from games.web.middleware import database_failed
from games.web.outages import OUTAGE

# The site's cookie has another name once its database has moved, and releases before 0.3.0 used
# Django's. A browser may come back with either at any time.
_NAMES = ("solitaire-session-", "sessionid")
_MOST_TRIED = 6


def session_of(cookies: Mapping[str, str]) -> SessionStore:
    """The stored session that one of these cookies names, or else an empty one."""
    names = [name for name in cookies if name.startswith(_NAMES)]
    names.sort(key=lambda name: name != settings.SESSION_COOKIE_NAME)
    sessions = (SessionStore(cookies[name]) for name in names[:_MOST_TRIED])
    return next((session for session in sessions if session.keys()), SessionStore())


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:  # type: ignore[override]
        try:
            request.session = session_of(request.COOKIES)
        except OUTAGE as error:
            with translation.override(translation.get_language_from_request(request)):
                return database_failed(request, error)
        request.session.accessed = False
        if key := request.session.session_key:
            request.session.modified = key != request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not hasattr(request, "session"):
            return response
        if request.session.is_empty() and not request.session.modified:
            # Django would delete a cookie that this database does not know, as before a restore.
            if request.session.accessed:
                patch_vary_headers(response, ["Cookie"])
            return response
        return super().process_response(request, response)
