"""For forms that must not run twice: a repeat gets the first one's redirect and cookies.

Those are the views marked `once`, and any form from a visitor whom it may make a guest.

A repeat has the same path, fields and cookies. The fields differ between two pages, since Django
masks its CSRF token afresh for each, and between two visits to one page, since `forms.js` adds a
`visit`. Only a redirect counts as done. After any other answer the form may be sent again.
"""

import json
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from http.cookies import SimpleCookie
from typing import TypeVar

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from games.web.middleware import database_failed, is_api, unavailable
from games.web.models import Submission
from games.web.outages import OUTAGE

AnyView = TypeVar("AnyView", bound=Callable[..., object])

KEPT = timedelta(minutes=10)
# With no script, a repeat looks just like going back and pressing again on purpose.
KEPT_WITHOUT_VISIT = timedelta(seconds=10)
ABANDONED_AFTER = timedelta(seconds=30)  # With no answer by then, its process has died.
WAIT_SECONDS = 10


class Fingerprint:
    """Finds a submission and encrypts its answer, which may hold a session's key or a token.

    Both keys come from the request, so neither the database nor the site's secret reveals them.
    """

    def __init__(self, request: HttpRequest, new_cookies: SimpleCookie | None = None) -> None:
        cookies = request.COOKIES | {name: each.value for name, each in (new_cookies or {}).items()}
        sender = [
            cookies.get(name, "")
            for name in (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)
        ]
        whole = json.dumps([sender, request.get_full_path(), sorted(request.POST.lists())])
        digest = salted_hmac("repeats", whole, algorithm="sha512").digest()
        self.key = digest[:32].hex()
        self._cipher = Fernet(urlsafe_b64encode(digest[32:]))

    def encrypt(self, redirect: HttpResponseRedirect) -> str:
        cookies = [(name, each.value, dict(each)) for name, each in redirect.cookies.items()]
        return self._cipher.encrypt(json.dumps([redirect.url, cookies]).encode()).decode()

    def decrypt(self, answer: str) -> HttpResponseRedirect:
        url, cookies = json.loads(self._cipher.decrypt(answer))
        redirect = HttpResponseRedirect(url)
        for name, value, attributes in cookies:
            redirect.cookies[name] = value
            redirect.cookies[name].update(attributes)
        return redirect


def _is_from_a_page(request: HttpRequest) -> bool:
    """A program that sends the CSRF cookie's own value means each request that it makes."""
    return (
        request.method == "POST"
        and not is_api(request)
        and settings.CSRF_COOKIE_NAME in request.COOKIES
        and len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH
    )


def _claim(key: str) -> bool:
    try:
        with transaction.atomic():
            Submission.objects.create(key=key, expires_at=timezone.now() + ABANDONED_AFTER)
    except IntegrityError:
        return False
    return True


def _earlier_answer(request: HttpRequest, fingerprint: Fingerprint) -> HttpResponse | None:
    """Waits for it, if need be. None means that this request is the first, and holds the claim."""
    deadline = time.monotonic() + WAIT_SECONDS
    stored = Submission.objects.filter(key=fingerprint.key)
    while not _claim(fingerprint.key):
        while first := stored.filter(expires_at__gt=timezone.now()).first():
            if first.answer:
                return fingerprint.decrypt(first.answer)
            if time.monotonic() > deadline:
                return unavailable(request)
            time.sleep(0.05)
        stored.filter(expires_at__lte=timezone.now()).delete()
    return None


def _keep(request: HttpRequest, redirect: HttpResponseRedirect) -> None:
    """Under the old cookies and the new, since the browser may or may not have had the answer."""
    expires_at = timezone.now() + (KEPT if "visit" in request.POST else KEPT_WITHOUT_VISIT)
    rows = {
        each.key: Submission(each.key, each.encrypt(redirect), expires_at)
        for each in (Fingerprint(request), Fingerprint(request, redirect.cookies))
    }
    Submission.objects.bulk_create(
        rows.values(),
        update_conflicts=True,
        unique_fields=["key"],
        update_fields=["answer", "expires_at"],
    )


def once(view: AnyView) -> AnyView:
    """Marks a view that would do harm if it ran again, such as one that makes something new."""
    view.runs_once = True  # type: ignore[attr-defined]
    return view


class Repeats(MiddlewareMixin):
    """It stands before the session's middleware, so as to see every cookie that an answer sets."""

    def process_view(self, request: HttpRequest, view: object, *_: object) -> HttpResponse | None:
        if not _is_from_a_page(request):
            return None
        try:
            if request.user.is_authenticated and not hasattr(view, "runs_once"):
                return None
            earlier = _earlier_answer(request, fingerprint := Fingerprint(request))
        except OUTAGE as error:
            return database_failed(request, error)
        if not earlier:
            request.claimed = fingerprint.key  # type: ignore[attr-defined]
        return earlier

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if key := getattr(request, "claimed", None):
            with suppress(*OUTAGE):  # The work is done, so its answer must still go out.
                if isinstance(response, HttpResponseRedirect):
                    _keep(request, response)
                else:
                    Submission.objects.filter(key=key).delete()
        return response


def forget_old_submissions(now: datetime) -> None:
    Submission.objects.filter(expires_at__lt=now).delete()
