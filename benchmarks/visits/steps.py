"""The parts that visits are made of, through public pages, routes and sockets only."""

import asyncio
import html
import re
import secrets
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import orjson
from websockets.exceptions import ConnectionClosed

from benchmarks.visits.deals import SOLUTIONS
from benchmarks.visits.table import Table, keep_pinging
from benchmarks.visits.visitor import Failure, counting_errors

BOARD = "/leaderboards/stewart/today"
REFETCH_SECONDS = 2


def _find(pattern, page):
    if found := re.search(pattern, page):
        return html.unescape(found[1])
    raise Failure(f"a page has no {pattern}")


async def open_home(visitor):
    """Returns the fields of its form for the daily."""
    token = _find(r'name="csrfmiddlewaretoken" value="(\w+)"', await visitor.get("/"))
    return {"csrfmiddlewaretoken": token, "visit": secrets.token_hex(8)}


@asynccontextmanager
async def daily_table(visitor, form):
    """Presses Start and waits for the cards. On leaving, fetches the result."""
    page = await visitor.submit("/daily/stewart", form)
    await visitor.get(page)
    game = page.rpartition("/")[2]
    async with Table(visitor, game, SOLUTIONS["stewart"], from_page=True) as table:
        await table.wait_for_cards()
        yield table
        await visitor.get(f"{page}/outcome")


@asynccontextmanager
async def api_table(visitor, route, variant, acks=None):
    """Starts a daily or a practice game through the API, and waits for the cards."""
    game = await visitor.call(route, variant=variant)
    visitor.hang_up()
    async with Table(visitor, game["id"], SOLUTIONS[variant], acks) as table:
        await table.wait_for_cards()
        yield table


@asynccontextmanager
async def race_tables(host, rival, acks=None):
    """Opens a room of Stewart through the API. Both are seated and ready; the countdown follows."""
    room = await host.call("races", variant="stewart", minutes=30)
    seat = await rival.call(f"races/{room['id']}/join")
    async with AsyncExitStack() as stack:
        tables = []
        for visitor, game in ((host, room["game"]), (rival, seat["game"])):
            visitor.hang_up()
            table = Table(visitor, game, SOLUTIONS["stewart"], acks)
            tables.append(await stack.enter_async_context(table))
            await table.send(type="ready", ready=True)
        yield tables


async def wait_for_result(tables):
    for table in tables:
        await table.until(lambda table=table: table.result)


class Viewer:
    """Has today's board open, and does what the page's script does.

    The release's fetches the page again when told of a change, at most every two seconds. Today's
    is sent the rows, and pings.
    """

    def __init__(self, visitor):
        self.visitor, self.updates = visitor, 0
        self._behind = asyncio.Event()

    async def __aenter__(self):
        page = await self.visitor.get(BOARD)
        self._shown = self._latest = self._version_of(page)
        self._socket = await self.visitor.connect(_find(r'data-socket="(.+?)"', page), True)
        jobs = [self._listen(), self._refetch()]
        if self.visitor.site.code == "product":
            jobs.append(keep_pinging(self._socket))
        self._tasks = [asyncio.create_task(job) for job in jobs]
        return self

    async def __aexit__(self, *_):
        for task in self._tasks:
            task.cancel()
        self.visitor.hang_up()
        await self._socket.close()

    @staticmethod
    def _version_of(page):
        return int(_find(r'data-version="(\d+)"', page))

    async def _listen(self):
        with suppress(ConnectionClosed):
            async for text in self._socket:
                frame = orjson.loads(text)
                if "html" in frame:
                    self.updates += 1
                elif frame["type"] == "board":
                    self._latest = frame["version"]
                    self._behind.set()
        self.visitor.site.errors["a board's socket closed"] += 1

    async def _refetch(self):
        while await self._behind.wait():
            self._behind.clear()
            if self._latest > self._shown:
                with counting_errors(self.visitor.site):
                    self._shown = self._version_of(await self.visitor.get(BOARD))
                    self.updates += 1
                await asyncio.sleep(REFETCH_SECONDS)
