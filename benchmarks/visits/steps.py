"""The parts that visits are made of, through public pages, routes and sockets only."""

import asyncio
import html
import re
import secrets
from contextlib import AsyncExitStack, asynccontextmanager

from benchmarks.visits.deals import SOLUTIONS
from benchmarks.visits.table import Table, keep_pinging
from benchmarks.visits.visitor import Failure

BOARD = "/leaderboards/stewart/today"


def _find(pattern, page):
    if found := re.search(pattern, page):
        return html.unescape(found[1])
    raise Failure(f"a page has no {pattern}")


def _form(page):
    token = _find(r'name="csrfmiddlewaretoken" value="(\w+)"', page)
    return {"csrfmiddlewaretoken": token, "visit": secrets.token_hex(8)}


async def open_home(visitor, files=()):
    """Returns the fields of its form for the daily."""
    form = _form(await visitor.get("/"))
    await visitor.load(files)
    return form


@asynccontextmanager
async def daily_table(visitor, form, files=()):
    """Presses Start, skips any lesson and waits for the cards. On leaving, fetches the result."""
    path = await visitor.submit("/daily/stewart", form)
    if 'id="skip-lesson"' in (page := await visitor.get(path)):
        skip = _find(r'action="([^"]+)"', page)  # Only the release asks.
        await visitor.get(await visitor.submit(skip, _form(page) | {"next": path}))
    await visitor.load(files)
    game = path.rpartition("/")[2]
    async with Table(visitor, game, SOLUTIONS["stewart"], from_page=True) as table:
        await table.wait_for_cards()
        yield table
        await visitor.get(f"{path}/outcome")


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


@asynccontextmanager
async def board(visitor):
    """Has today's board open, with its socket."""
    page = await visitor.get(BOARD)
    async with await visitor.connect(_find(r'data-socket="(.+?)"', page), True) as socket:
        pinging = asyncio.create_task(keep_pinging(socket))
        try:
            yield
        finally:
            pinging.cancel()
            visitor.hang_up()
