"""The CPU of arriving, a move, a race and a daily, on today's code and on the release."""

import asyncio
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack
from random import Random
from types import SimpleNamespace

import uvloop

from benchmarks.measuring import cpu_of, percentile_ms
from benchmarks.visits import echo, steps
from benchmarks.visits.arriving import first_visits
from benchmarks.visits.deals import SOLUTIONS
from benchmarks.visits.meter import Cost, Meter, profiled
from benchmarks.visits.rows import Row, errors_row
from benchmarks.visits.table import Table
from benchmarks.visits.visitor import Visitor
from tests.servers import Process

MOVE_GAP = 2  # In a crowd.
QUICK_GAP = 0.5  # A quick player's, in a race or a daily.
RACE_MOVES = 30
IDLE_SECONDS = 4


class Echo(Process):
    def command(self):
        return [sys.executable, "-P", echo.__file__, str(self.port)]


def _on_both(sites, options, name, run):
    """Yields any errors, and returns the product's figure and the release's, if that is run."""
    figures = {}
    for code in ("product", "release") if options.release else ("product",):
        with sites.started(code) as site, profiled(site, name, options.profile):
            figures[code] = run(site, options)
        if site.errors:
            yield errors_row(f"{name}, on the {code}", site)
    return figures["product"], figures.get("release")


def _against_release(measure, product, release, target):
    notes = f"{product}; the release: {release}" if release else str(product)
    return Row(measure, product.site, "ms", release and release.site, "the release", target, notes)


def _beyond_idle(site, meter, count):
    """The cost of each, less what the site would have used in that time with nobody on it."""
    with Meter(site) as idle:
        time.sleep(IDLE_SECONDS)
    share = meter.seconds / idle.seconds
    return Cost({n: (used - idle.cpu[n] * share) / count * 1000 for n, used in meter.cpu.items()})


def arrival(sites, options):
    """Chromium, with nothing cached and no proxy, from the home page to the daily's cards."""
    counts = {}

    def run(site, options):
        files, meter = first_visits(site, options.visits)
        counts[site.code] = len(files.home + files.table)
        return _beyond_idle(site, meter, options.visits)

    product, release = yield from _on_both(sites, options, "arrival", run)
    yield _against_release("A first visit", product, release, "ratio at most 0.4")
    yield Row("Its static files", counts["product"], "", counts.get("release"), "the release")


async def _paced_moves(pid, openings, seconds):
    """All the CPU that the process uses, for each move, and the waits for the acks."""
    chance, acks = Random(1), []

    async def play(table):
        await asyncio.sleep(chance.uniform(0, MOVE_GAP))
        await table.move_every(MOVE_GAP, lambda: time.monotonic() < end)

    async with AsyncExitStack() as stack:
        tables = [await stack.enter_async_context(opening(acks)) for opening in openings]
        end = time.monotonic() + MOVE_GAP + seconds
        playing = asyncio.gather(*map(play, tables))
        await asyncio.sleep(MOVE_GAP)
        acks.clear()
        before = cpu_of(pid)
        await asyncio.sleep(seconds)
        figures = (cpu_of(pid) - before) / len(acks) * 1000, [wait for _, wait in acks]
        await playing
    return figures


def move(sites, options):
    """Practice games of Steve, in each of which a move is made every two seconds."""

    def run(site, options):
        def opening(acks):
            return steps.api_table(site.account(), "games", "steve", acks)

        return uvloop.run(_paced_moves(site.pid, [opening] * options.players, options.seconds))

    with Echo() as floor:
        visitor = Visitor(SimpleNamespace(port=floor.port, errors=Counter()))
        openings = [lambda acks: Table(visitor, "any", SOLUTIONS["steve"], acks)] * options.players
        echo_ms, _ = uvloop.run(_paced_moves(floor.process.pid, openings, options.seconds))
    figures = yield from _on_both(sites, options, "move", run)
    for name, figure in zip(("A move", "A move on the release"), figures, strict=True):
        if figure:
            ms, waits = figure
            notes = f"median ack {percentile_ms(waits, 50):.1f} ms"
            yield Row(name, ms, "ms", echo_ms, "an echo", "ratio at most 2.5", notes)


def _overlapping(visit):
    """Runs so many visits, each beginning a little after the last, and gives the cost of one."""

    async def after(seconds, site, number):
        await asyncio.sleep(seconds)
        await visit(site, number, QUICK_GAP)

    async def run_all(site, count):
        await visit(site, 1, 0)  # To warm the server.
        await asyncio.sleep(2)
        with Meter(site) as meter:
            await asyncio.gather(*(after(1.31 * n, site, n) for n in range(count)))
            await asyncio.sleep(2)  # For the last result to reach the boards.
        return meter

    def run(site, options):
        return _beyond_idle(site, uvloop.run(run_all(site, options.visits)), options.visits)

    return run


async def _race(site, _number, gap):
    async def play(table, delay):
        await table.wait_for_cards()
        await asyncio.sleep(delay)
        await table.move_every(gap, lambda: table.acked < RACE_MOVES)
        await table.send(type="resign")

    async with steps.race_tables(site.account(), site.account()) as tables:
        await asyncio.gather(*map(play, tables, (0, gap / 2)))
        await steps.wait_for_result(tables)


def race(sites, options):
    """A room, opened and joined through the API, in which each racer makes 30 moves and resigns."""
    product, release = yield from _on_both(sites, options, "race", _overlapping(_race))
    yield _against_release("A whole race", product, release, "ratio at most 1")


async def _daily(site, number, gap):
    visitor = site.guest() if number % 2 else site.account()
    async with steps.daily_table(visitor, await steps.open_home(visitor)) as table:
        await table.move_every(gap, lambda: True)
    async with steps.board(visitor):
        await asyncio.sleep(gap)


def daily(sites, options):
    """Accounts and new guests by turns: home, Start, the table, a win, the result and the board."""
    product, release = yield from _on_both(sites, options, "daily", _overlapping(_daily))
    yield _against_release("A whole daily with its pages", product, release, "ratio at most 1")
