"""A visitor's language: their player's choice, or this browser's, or else its preference."""

from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.translation import pgettext

from games.web.middleware import is_api
from games.web.outages import OUTAGE


def language_named(code: str) -> str:
    """English, unless the site has that language."""
    return code if code in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


class Languages(LocaleMiddleware):
    """Programs and the admin are answered in English."""

    def process_request(self, request: HttpRequest) -> None:
        language = translation.get_language_from_request(request)
        is_english = request.path.startswith("/admin/") or "Authorization" in request.headers
        with suppress(*OUTAGE):  # The view will meet it too, and say so.
            language = getattr(request.user, "language", "") or language
            is_english |= is_api(request) and not request.user.is_authenticated
        request.LANGUAGE_CODE = language_named("" if is_english else language)
        translation.activate(request.LANGUAGE_CODE)


def ordinal(place: int) -> str:
    """As a place in a ranking, which Django's own is not in every language."""
    last = 0 if place % 100 in (11, 12, 13) else place % 10
    if place == 1:
        return pgettext("place", "1st")
    forms = {
        1: pgettext("place: 21, 31 and so on", "%(n)sst"),
        2: pgettext("place", "%(n)snd"),
        3: pgettext("place", "%(n)srd"),
    }
    return forms.get(last, pgettext("place", "%(n)sth")) % {"n": place}
