"""One round with a large field against one with a small field, each on one server process.

Everybody joins at once and holds the tournament's socket. They open their tables as the round is
dealt, move at a steady pace, and then all win. A big screen watches throughout.
"""

import argparse
import asyncio
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import orjson
import uvloop
from websockets.exceptions import ConnectionClosed

from benchmarks.measuring import percentile_ms, prepare_load_process, print_heading, print_row
from benchmarks.visits.databases import SETUPS
from benchmarks.visits.deals import SOLUTIONS
from benchmarks.visits.meter import Meter, profiled
from benchmarks.visits.rows import HEADING, Row, errors_row
from benchmarks.visits.sites import Sites
from benchmarks.visits.table import Table
from benchmarks.visits.visitor import PATIENCE_SECONDS

VARIANT = "steve"
JOINING_AT_ONCE = 20
WARM_UP_SECONDS = 2


class Listener:
    """Reads a socket that only listens. It keeps the last frame of each type."""

    def __init__(self, socket, night):
        self.socket, self.night, self.last = socket, night, {}
        self._heard = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        with suppress(ConnectionClosed):
            async for text in self.socket:
                frame = orjson.loads(text)
                self.last[frame["type"]] = frame
                self.night.count(frame)
                self._heard.set()

    async def frame(self, type, **fields):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while type not in self.last or not fields.items() <= self.last[type].items():
                self._heard.clear()
                await self._heard.wait()
        return self.last[type]


class CountingTable(Table):
    def __init__(self, visitor, game, night):
        super().__init__(visitor, game, SOLUTIONS[VARIANT], night.acks, from_page=True)
        self.night = night

    def _take(self, frame):
        self.night.count(frame)
        super()._take(frame)


class Night:
    def __init__(self, site, size, options):
        self.site, self.size, self.options = site, size, options
        self.acks, self.meters, self.bytes_to_a_racer, self._bytes = [], {}, {}, 0

    def count(self, frame):
        """What racers are sent beyond the answers to their own moves."""
        if frame["type"] not in ("ack", "pong", "standings") and frame.get("you", True):
            self._bytes += len(orjson.dumps(frame))

    async def run(self):
        self.host, visitors = self.site.account(), [self.site.account() for _ in range(self.size)]
        made = await self.host.call("tournaments", variant=VARIANT, rounds=1, minutes=15)
        self.path, self._turns = f"tournaments/{made['id']}", asyncio.Semaphore(JOINING_AT_ONCE)
        self.screen = await self._listen(self.host, self.path)
        lobby = await self._phase("join", map(self._join, visitors))
        await self.screen.frame("tournament", count=self.size)
        _, *self.tables = await self._phase(
            "deal", [self._start(), *map(self._sit, visitors, lobby)]
        )
        starts = "SELECT DISTINCT opens_at FROM play_game WHERE kind = 'tournaments'"
        self.start_times = len(self.site.query(starts))
        await self._play()
        await self._phase("win", map(self._win, range(self.size), self.tables, lobby))
        for table in self.tables:
            await table.__aexit__()
        if self.site.query("SELECT id FROM races_race WHERE resumes_at IS NOT NULL"):
            self.site.errors["a stall long enough to pause the round"] += 1

    async def _phase(self, name, jobs):
        before = self._bytes
        with Meter(self.site) as self.meters[name]:
            done = await asyncio.gather(*jobs)
        self.bytes_to_a_racer[name] = (self._bytes - before) / self.size
        return done

    async def _listen(self, visitor, path):
        return Listener(await visitor.connect(f"/ws/v1/{path}", from_page=True), self)

    async def _join(self, visitor):
        async with self._turns:
            await visitor.call(f"{self.path}/join")
            visitor.hang_up()
            return await self._listen(visitor, self.path)

    async def _start(self):
        await self.host.call(f"{self.path}/start")
        begun = await self.screen.frame("tournament", phase="round")
        self.track = await self._listen(self.host, f"races/{begun['race']}")

    async def _sit(self, visitor, lobby):
        table = CountingTable(visitor, (await lobby.frame("round"))["game"], self)
        await table.__aenter__()
        await table.wait_for_cards()
        return table

    async def _play(self):
        gap, is_over = self.options.gap, asyncio.Event()

        async def move_steadily(number, table):
            await asyncio.sleep(gap * number / self.size)
            await table.move_every(gap, lambda: not is_over.is_set() and table.left > 1)

        playing = asyncio.gather(*map(move_steadily, range(self.size), self.tables))
        await asyncio.sleep(gap + WARM_UP_SECONDS)
        before = len(self.acks)
        await self._phase("play", [asyncio.sleep(self.options.seconds)])
        self.waits = [wait for _, wait in self.acks[before:]]
        is_over.set()
        await playing

    async def _win(self, number, table, lobby):
        """The last racer is left playing, since the round ends once all the others have won."""
        await asyncio.sleep(self.options.winning_seconds * number / self.size)
        if number < self.size - 1:
            await table.move_at_once(table.left)
            self.decided_at = time.perf_counter()
        await lobby.frame("tournament", status="finished")
        self.scored_at = time.perf_counter()

    def figures(self):
        """By measure: the figure, its unit and its target."""
        came = [table.cards_came_at for table in self.tables]
        [(points,)] = self.site.query("SELECT sum(points) FROM tournaments_entry")
        play, each = self.meters["play"], self.size
        traffic = self.bytes_to_a_racer["play"] / play.seconds
        return {
            "from the first racer's cards to the last's": (
                *((max(came) - min(came)) * 1000, "ms"),
                "under 1,000",
            ),
            "start times": (self.start_times, "", "1"),
            "p99 to the ack": (percentile_ms(self.waits, 99), "ms", "under 150"),
            "CPU a move": (play.ms_each(len(self.waits)).site, "ms", "ratio at most 1.5"),
            "sent to a racer in play, besides acks": (traffic, "bytes/s", "ratio near 1"),
            "CPU a racer to join": (self.meters["join"].ms_each(each).site, "ms", ""),
            "CPU a racer to be dealt in": (self.meters["deal"].ms_each(each).site, "ms", ""),
            "CPU a racer to win": (self.meters["win"].ms_each(each).site, "ms", ""),
            "from the deciding move until all have their points": (
                *((self.scored_at - self.decided_at) * 1000, "ms"),
                "",
            ),
            "points given, of those due with no tie": (200 * points / (each**2 + each), "%", ""),
        }


def measure(sites, size, options):
    with sites.started("product") as site, profiled(site, f"round-{size}", options.profile):
        night = Night(site, size, options)
        uvloop.run(night.run())
        return site, night.figures()


def compare(sites, options):
    small_site, small = measure(sites, options.baseline, options)
    site, large = measure(sites, options.racers, options)
    yield errors_row(f"{options.baseline} racers", small_site)
    yield errors_row(name := f"{options.racers} racers", site)
    for what, (figure, unit, target) in large.items():
        yield Row(f"{name}: {what}", figure, unit, small[what][0], f"at {options.baseline}", target)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--racers", type=int, default=500)
    add("--baseline", type=int, default=50, help="the racers of the small field")
    add("--gap", type=float, default=1, help="seconds between one racer's moves")
    add("--seconds", type=int, default=20, help="of play that are measured")
    add("--winning-seconds", type=int, default=40, help="within which they all win")
    add("--setups", nargs="+", choices=SETUPS, default=SETUPS)
    add("--profile", type=Path, metavar="FOLDER", help="for the server's stacks; needs py-spy")
    options = parser.parse_args()
    prepare_load_process()
    print_heading(HEADING)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for setup_name in options.setups:
            (databases := folder / setup_name).mkdir()
            with SETUPS[setup_name].started(databases) as setup:
                accounts = max(options.racers, options.baseline) + 1
                sites = Sites(setup, folder, accounts=accounts, winners=0, spare_deals={})
                for row in compare(sites, options):
                    print_row([setup_name, *row.cells()])


main()
