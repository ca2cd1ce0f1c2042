"""The site's consumers in this process, through Channels' communicator, with no server."""

import asyncio
from threading import Thread

from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.db import connections

from games.live.events import bus
from games.players.credentials import issue_token
from solitaire_site.routing import SOCKETS
from tests.bots import Bot, Line

# Playwright keeps a loop of its own running in the tests' thread.
_loop = asyncio.new_event_loop()
Thread(target=_loop.run_forever, daemon=True).start()


def run(coroutine):
    return asyncio.run_coroutine_threadsafe(coroutine, _loop).result()


class Closed(Exception):
    """The consumer refused or closed its socket. This has the code."""


class Communicator:
    """With the methods of a real socket that a Line uses."""

    def __init__(self, path, headers):
        headers = [(name.lower().encode(), value.encode()) for name, value in headers.items()]
        self._end = WebsocketCommunicator(URLRouter(SOCKETS), path, headers)
        is_accepted, code = run(self._end.connect(timeout=20))
        if not is_accepted:
            self.close()
            raise Closed(code)

    def send(self, frame):
        kind = "bytes" if isinstance(frame, bytes) else "text"
        run(self._end.send_input({"type": "websocket.receive", kind: frame}))

    def recv(self, seconds):
        event = run(self._end.receive_output(seconds))
        if event["type"] == "websocket.close":
            raise Closed(event.get("code"))
        return event["text"]

    def close(self):
        run(self._end.disconnect(timeout=20))


class LocalBot(Bot):
    """A Bot's sockets alone. No scheduler runs, so a test calls any job that it needs."""

    def __init__(self, player):
        self.token = issue_token(player)

    def socket(self, path):
        return Line.over(Communicator(path, self.headers))


async def _start():
    bus.start(_loop)


async def _stop():
    bus.loop = None
    for task in (tasks := asyncio.all_tasks() - {asyncio.current_task()}):
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    connections.close_all()


def running():
    run(_start())
    yield LocalBot
    run(_stop())
