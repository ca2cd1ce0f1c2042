"""A crowd of racers on one process, and what it costs the processes that carry none of them."""

import asyncio
import time
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

import uvloop

from benchmarks.measuring import cpu_of, percentile_ms
from benchmarks.visits import steps
from benchmarks.visits.meter import Meter, profiled
from benchmarks.visits.rows import Row, errors_row
from benchmarks.visits.visitor import counting_errors

MOVE_GAP = 2
SEATED_AT_ONCE = 6
WARM_UP_SECONDS = 4  # Past the countdown of the first new races.


class Crowd:
    """Pairs race at Stewart until the host wins, then open another room.

    Each pair's first race is played ahead to a different move before anything is measured. So
    races finish and start at the rate that they would after hours.
    """

    def __init__(self, site, racers):
        self.site, self.pairs = site, racers // 2
        self.acks, self.finishes, self.starts = [], [], []
        self._seating = asyncio.Semaphore(SEATED_AT_ONCE)
        self._seated = asyncio.Barrier(self.pairs + 1)
        self._chance, self._is_over = Random(1), False

    @asynccontextmanager
    async def racing(self):
        async with asyncio.TaskGroup() as pairs:
            for number in range(self.pairs):
                pairs.create_task(self._keep_racing(number / self.pairs))
            await self._seated.wait()
            await asyncio.sleep(WARM_UP_SECONDS)
            yield
            self._is_over = True

    async def _keep_racing(self, share_played):
        racers = self.site.account(), self.site.account()
        async with AsyncExitStack() as stack:
            async with self._seating:
                tables = await stack.enter_async_context(steps.race_tables(*racers, self.acks))
            for table in tables:
                await table.wait_for_cards()
            async with self._seating:
                for table in tables:
                    await table.move_at_once(int(table.left * share_played))
            await self._seated.wait()
            await asyncio.sleep(self._chance.uniform(0, MOVE_GAP))
            with counting_errors(self.site):
                await self._race(*tables)
        while not self._is_over:
            with counting_errors(self.site):
                async with steps.race_tables(*racers, self.acks) as tables:
                    for table in tables:
                        await table.wait_for_cards()
                    self.starts.append(time.perf_counter())
                    await self._race(*tables)
                continue
            await asyncio.sleep(MOVE_GAP)

    async def _race(self, host, rival):
        async def follow():
            await asyncio.sleep(MOVE_GAP / 2)
            await rival.move_every(MOVE_GAP, lambda: rival.left > 1 and host.left and self._goes_on)

        await asyncio.gather(host.move_every(MOVE_GAP, lambda: self._goes_on), follow())
        if not host.left:
            await steps.wait_for_result([host, rival])
            self.finishes.append(time.perf_counter())

    @property
    def _goes_on(self):
        return not self._is_over


async def _measure_crowd(site, options):
    racers = Crowd(site, options.racers)
    async with racers.racing():
        began = time.perf_counter()
        with profiled(site, "crowd", options.profile), Meter(site) as meter:
            await asyncio.sleep(options.crowd_seconds)
        ended = began + meter.seconds
    acks = [wait for sent_at, wait in racers.acks if began <= sent_at < ended]
    finishes, starts = (
        sum(began <= at < ended for at in times) for times in (racers.finishes, racers.starts)
    )
    return Row(
        f"{options.racers:,} racers, a move every {MOVE_GAP} s: p99 to the ack",
        percentile_ms(acks, 99),
        "ms",
        target="under 100 ms" if site.setup.name == "SQLite" else "",
        notes=f"median {percentile_ms(acks, 50):.1f} ms; {len(acks):,} moves, {finishes} finishes "
        f"and {starts} starts in {meter.seconds:.0f} s; {meter.cores()}",
    )


def crowd(sites, options):
    with sites.started(options.crowd_on) as site:
        row = uvloop.run(_measure_crowd(site, options))
    yield row
    yield errors_row(f"{options.racers:,} racers", site)


async def _measure_idle(site, options):
    async def ms_a_second():
        pids = [server.process.pid for server in site.servers[:-1]]
        before, began = list(map(cpu_of, pids)), time.perf_counter()
        await asyncio.sleep(options.seconds)
        seconds = time.perf_counter() - began
        return [(cpu_of(pid) - cpu) / seconds * 1000 for pid, cpu in zip(pids, before, strict=True)]

    empty = await ms_a_second()
    async with Crowd(site, options.idle_racers).racing():
        return await ms_a_second(), empty


def idle(sites, options):
    """Two idle processes at once. The one that started first holds the scheduler."""
    if not sites.setup.redis_url:
        return
    with sites.started(options.crowd_on, idle_servers=2) as site:
        busy, empty = uvloop.run(_measure_idle(site, options))
    name = f"An idle process, while another carries {options.idle_racers:,} racers"
    for role, figure, baseline in zip(("holds", "does not hold"), busy, empty, strict=True):
        measure = f"{name}: it {role} the scheduler"
        yield Row(measure, figure, "ms a second", baseline, "on an empty site", "ratio at most 2")
    if site.errors:
        yield errors_row(name, site)
