"""Requests that find every thread busy."""

import asyncio
from threading import Event

import httpx
import pytest
from django.http import HttpResponse

from games.operations.server import handler
from games.operations.server.handler import THREADS, BoundedHandler
from tests.consumers import run


class Slow(BoundedHandler):
    def __init__(self):
        super().__init__()
        self.begun, self.may_end = [], Event()

    def get_response(self, request):
        self.begun.append(request.path)
        assert self.may_end.wait(20)
        return HttpResponse()


def with_every_thread_busy(act):
    """What `act` returns, and the paths that were run besides those that kept the threads."""
    site = Slow()

    async def arrive():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(site)) as client:
            crowd = [asyncio.create_task(client.get("http://site/")) for _ in range(THREADS)]
            while len(site.begun) < THREADS:
                await asyncio.sleep(0.01)
            try:
                return await act(site, client)
            finally:
                site.may_end.set()
                assert {answer.status_code for answer in await asyncio.gather(*crowd)} == {200}

    return run(arrive()), site.begun[THREADS:]


@pytest.mark.parametrize(
    ("method", "path", "status", "header"),
    [
        ("GET", "/races", 503, "Refresh"),
        ("POST", "/practice", 307, "Location"),
        ("POST", "/api/v1/games", 503, "Retry-After"),
    ],
)
def test_one_that_waits_too_long_is_told_to_retry(monkeypatch, method, path, status, header):
    monkeypatch.setattr(handler, "WAIT_SECONDS", 0.05)
    answer, run = with_every_thread_busy(lambda _, c: c.request(method, f"http://site{path}"))
    assert (answer.status_code, header in answer.headers, run) == (status, True, [])


def test_one_whose_client_gives_up_while_it_waits_is_not_run():
    async def give_up(site, _):
        events, sent = asyncio.Queue(), asyncio.Queue()
        for type in "http.request", "http.disconnect":
            events.put_nowait({"type": type})
        scope = {"type": "http", "method": "GET", "path": "/late", "headers": []}
        waiting = asyncio.create_task(site(scope, events.get, sent.put))
        while not events.empty():
            await asyncio.sleep(0.01)
        site.may_end.set()
        await waiting
        return sent.qsize()

    assert with_every_thread_busy(give_up) == (0, [])
