"""The CPU of a move, a race, a daily and a viewer, on today's code and on the release."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack
from functools import cache
from types import SimpleNamespace

import uvloop

from benchmarks.measuring import cpu_of
from benchmarks.moves.baselines import Baseline
from benchmarks.visits import steps
from benchmarks.visits.deals import SOLUTIONS
from benchmarks.visits.meter import Cost, Meter, profiled
from benchmarks.visits.rows import Row, errors_row
from benchmarks.visits.table import Table
from benchmarks.visits.visitor import Visitor, counting_errors

ECHO_PLAYERS = 100
RACES_A_SECOND = 5
RACE_WARM_UP_SECONDS = 4.1  # Past the first countdown, and between two races.
RESULTS_A_SECOND = 1
WARM_UP_VISITS = 2
# More would fill the release's core, and each would then fetch less often and seem cheaper.
MOST_RELEASE_VIEWERS = 40


def _on_both(sites, options, name, run):
    """Yields any errors, and returns the product's figure and the release's, if that is run."""
    figures = {}
    for code in ("product", "release") if options.release else ("product",):
        with sites.started(code) as site, profiled(site, name, options.profile):
            figures[code] = uvloop.run(run(site, options))
        if site.errors:
            yield errors_row(f"{name}, on the {code}", site)
    return figures["product"], figures.get("release")


def _against_release(measure, product, release, target, unit="ms"):
    notes = f"{product}; the release: {release}" if release else str(product)
    return Row(measure, product.site, unit, release and release.site, "the release", target, notes)


async def _play_out(table):
    while table.left:
        await table.move()


async def _echo_games(echo):
    visitor = Visitor(SimpleNamespace(port=echo.port, errors=Counter()))
    async with AsyncExitStack() as stack:
        tables = [Table(visitor, "any", SOLUTIONS["stewart"]) for _ in range(ECHO_PLAYERS)]
        for table in tables:
            await stack.enter_async_context(table)
        before = cpu_of(echo.process.pid)
        await asyncio.gather(*map(_play_out, tables))
        return (cpu_of(echo.process.pid) - before) / sum(table.acked for table in tables) * 1000


@cache
def _echo_ms(_sites):
    """The median of three. It is measured again for each set-up."""
    with Baseline("echo") as echo:
        return sorted(uvloop.run(_echo_games(echo)) for _ in range(3))[1]


async def _whole_games(site, options):
    async with steps.api_table(site.account(), "games", "steve") as warm_up:
        await _play_out(warm_up)
    async with AsyncExitStack() as stack:
        tables = [
            await stack.enter_async_context(steps.api_table(site.account(), "games", "steve"))
            for _ in range(options.players)
        ]
        with Meter(site) as meter:
            await asyncio.gather(*map(_play_out, tables))
            await asyncio.sleep(0.5)  # For what follows from the wins.
    return meter.ms_each(sum(table.acked for table in tables))


def move(sites, options):
    """Whole practice games of Steve, the winning move included, as fast as they are answered."""
    product, release = yield from _on_both(sites, options, "move", _whole_games)
    yield _against_release("A move", product, release, "ratio at most 1")
    yield Row("A move", product.site, "ms", _echo_ms(sites), "an echo")


async def _resigned_races(site, options):
    finished, races = 0, []

    async def resign():
        nonlocal finished
        with counting_errors(site):
            async with steps.race_tables(site.account(), site.account()) as tables:
                for table in tables:
                    await table.wait_for_cards()
                for table in tables:
                    await table.send(type="resign")
                await steps.wait_for_result(tables)
            finished += 1

    async def keep_opening():
        loop = asyncio.get_running_loop()
        start = loop.time()
        while True:
            races.append(asyncio.create_task(resign()))
            await asyncio.sleep(start + len(races) / RACES_A_SECOND - loop.time())

    opening = asyncio.create_task(keep_opening())
    await asyncio.sleep(RACE_WARM_UP_SECONDS)
    before = len(races) + finished
    with Meter(site) as meter:
        await asyncio.sleep(options.seconds)
    # Each race opened or finished meanwhile is half of one, and so one racer's worth.
    racers = len(races) + finished - before
    opening.cancel()
    await asyncio.gather(*races)
    return meter.ms_each(racers)


def race(sites, options):
    """A steady flow of rooms, each opened, joined, started and resigned through the API."""
    product, release = yield from _on_both(sites, options, "race", _resigned_races)
    measure = "Opening, starting and finishing a race, for each racer"
    yield Row(measure, product.site, "ms", _echo_ms(sites), "an echo", "ratio at most 150")
    yield _against_release(measure, product, release, "")


async def _dailies(site, options):
    async def visit(number):
        visitor = site.guest() if number % 2 else site.account()
        async with steps.daily_table(visitor, await steps.open_home(visitor)) as table:
            await _play_out(table)
        async with steps.Viewer(visitor):
            pass

    for number in range(WARM_UP_VISITS):
        await visit(number)
    await asyncio.sleep(1)
    with Meter(site) as meter:
        for number in range(options.dailies):
            await visit(number)
        await asyncio.sleep(1)  # For the last result to reach the boards.
    return meter.ms_each(options.dailies)


def daily(sites, options):
    """One visitor at a time, accounts and new guests by turns, and one move at a time."""
    product, release = yield from _on_both(sites, options, "daily", _dailies)
    yield _against_release("A finished daily with its pages", product, release, "ratio at most 1/3")


async def _viewers(site, options):
    async def cost_of_results(seconds):
        """Only the wins fall in the measured time, so that their starts add no noise."""
        async with AsyncExitStack() as stack:
            tables = []
            for _ in range(round(seconds * RESULTS_A_SECOND)):
                opening = steps.api_table(site.account(), "daily/stewart", "stewart")
                tables.append(table := await stack.enter_async_context(opening))
                await table.move_at_once(table.left - 1)
            with Meter(site) as meter:
                for table in tables:
                    await asyncio.gather(table.move(), asyncio.sleep(1 / RESULTS_A_SECOND))
        return meter.ms_each(meter.seconds)

    count = options.viewers
    if site.code == "release":
        count = min(count, MOST_RELEASE_VIEWERS)
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(steps.Viewer(site.winner()))
        await cost_of_results(1)
        with_one = await cost_of_results(options.seconds)
        more = [await stack.enter_async_context(steps.Viewer(site.winner())) for _ in range(count)]
        with_more = await cost_of_results(options.seconds)
    site.errors.update("a viewer saw no result arrive" for each in more if not each.updates)
    return Cost({name: (with_more[name] - with_one[name]) / count for name in with_one})


def viewer(sites, options):
    """The CPU with many viewers less that with one, while a new best result comes each second."""
    product, release = yield from _on_both(sites, options, "viewer", _viewers)
    measure = "One more viewer of a live board"
    yield _against_release(measure, product, release, "ratio at most 0.1", "ms a second")
