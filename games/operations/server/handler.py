"""Django's requests on a few lasting threads, so that a crowd waits its turn behind the moves.

Django's own handler gives every request a new thread and a new database connection.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.urls import get_resolver
from django.utils import translation

from games.web.gate import Receive
from games.web.middleware import is_api, unavailable

THREADS = 6  # Most requests need only the processor, but some wait for mail or hash a password.
WAIT_SECONDS = 10
# Each thread at work delays every move, since they share the GIL. So a request begins only when the
# last has ended, or has run for so long that it is probably waiting for something.
TURN_SECONDS = 0.1
BUSY = "The site is very busy. Nothing is lost: try again in a moment."


class BoundedHandler(ASGIHandler):
    """A request that has begun always runs to its end, even if its client has gone."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        _ = (
            get_resolver().reverse_dict
        )  # Imports every view now, not while the first visitor waits.
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="requests")
        self._free = asyncio.Semaphore(THREADS)
        self._turn = asyncio.Lock()

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            with await self.read_body(receive) as body:
                request, response = self.create_request(scope, body)
                answer = await self._answer(request, receive) if request else response
        except RequestAborted:
            return
        assert answer is not None
        await self.send_response(answer, send)

    async def _answer(self, request: ASGIRequest, receive: Receive) -> HttpResponseBase:
        gone = asyncio.ensure_future(receive()) if self._free.locked() else None
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                await self._free.acquire()
        except TimeoutError:
            return _busy(request)
        finally:
            has_gone = gone is not None and not gone.cancel()
        try:
            if has_gone:
                raise RequestAborted
            async with self._turn:
                loop = asyncio.get_running_loop()
                response = loop.run_in_executor(self._threads, self._run, request)
                await asyncio.wait([response], timeout=TURN_SECONDS)
            return await response
        finally:
            self._free.release()

    def _run(self, request: ASGIRequest) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=request.scope)
        response = self.get_response(request)
        response.close()  # Gives this thread's connection back.
        return response


def _busy(request: ASGIRequest) -> HttpResponse:
    """A browser sends a form again on a 307, and a page reloads itself."""
    if request.method == "POST" and not is_api(request) and not request.path.startswith("//"):
        return HttpResponseRedirect(request.get_full_path(), preserve_request=True)
    with translation.override(translation.get_language_from_request(request)):
        return unavailable(request, BUSY)
