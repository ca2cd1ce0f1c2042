"""Hundreds arrive and start the daily at once, win it and watch its board, while others play."""

import asyncio
import time
from functools import partial

import psutil
import uvloop

from benchmarks.measuring import percentile_ms
from benchmarks.visits import steps
from benchmarks.visits.arriving import Files, first_visits
from benchmarks.visits.meter import Meter, profiled
from benchmarks.visits.rows import Row, errors_row
from benchmarks.visits.visitor import counting_errors

START_SECONDS = 5
BYSTANDERS = 20
BYSTANDER_GAP = 0.25
MOVE_GAP = 2
QUIET_SECONDS = 3  # Before the rush, and again once everyone has left.


class Rush:
    """Real wins would come over minutes. Here each player's last moves are sent together, at a
    time of their own within `winning_seconds`."""

    def __init__(self, site, size, winning_seconds, files):
        self.site, self.size, self.winning_seconds, self.files = site, size, winning_seconds, files
        self.acks, self.to_cards = [], []
        self.have_cards, self.have_won = asyncio.Barrier(size + 1), asyncio.Barrier(size + 1)
        self.over = asyncio.Event()

    async def run(self):
        """Returns when each phase began and ended, and keeps the server's size around them."""
        visitors = [self.site.guest() if n % 2 else self.site.account() for n in range(self.size)]
        await self._warm_up()
        self.before = self._size()
        forms = [await steps.open_home(visitor, self.files.home) for visitor in visitors]
        tasks = [asyncio.create_task(self._stand_by(n)) for n in range(BYSTANDERS)]
        await asyncio.sleep(1)
        self.phases = {}
        await self._phase("quiet", asyncio.sleep(QUIET_SECONDS))
        tasks += map(asyncio.create_task, map(self._visit, range(self.size), visitors, forms))
        await self._phase("start", self.have_cards.wait())
        await self._phase("win", self.have_won.wait())
        await self._phase("watch", asyncio.sleep(QUIET_SECONDS))
        self.fullest = self._size()
        self.over.set()
        await asyncio.gather(*tasks)
        await asyncio.sleep(QUIET_SECONDS)
        self.after = self._size()

    async def _phase(self, name, end):
        began = time.perf_counter()
        with Meter(self.site) as meter:
            await end
        self.phases[name] = (began, time.perf_counter(), meter)

    def acks_during(self, phase):
        began, ended, _ = self.phases[phase]
        return [wait for sent_at, wait in self.acks if began <= sent_at < ended]

    def _size(self):
        server = psutil.Process(self.site.pid)
        return {"memory": server.memory_info().rss / 2**20, "descriptors": server.num_fds()}

    async def _warm_up(self):
        visitor = self.site.account()
        async with steps.daily_table(visitor, await steps.open_home(visitor)) as table:
            await table.move_at_once(table.left)
        async with steps.board(visitor):
            pass

    async def _stand_by(self, number):
        visitor = self.site.account()
        await asyncio.sleep(BYSTANDER_GAP * number / BYSTANDERS)
        with counting_errors(self.site):
            while not self.over.is_set():
                async with steps.api_table(visitor, "games", "steve", self.acks) as table:
                    await table.move_every(BYSTANDER_GAP, lambda: not self.over.is_set())

    async def _visit(self, number, visitor, form):
        share, arrivals = number / self.size, []
        await asyncio.sleep(START_SECONDS * share)
        pressed_at = time.time()
        with counting_errors(self.site):
            async with steps.daily_table(visitor, form, self.files.table) as table:
                self.to_cards.append(table.cards_came_at - pressed_at)
                arrivals.append(asyncio.create_task(self.have_cards.wait()))
                wins = asyncio.create_task(self._turn_to_win(arrivals[0], share))
                playing = asyncio.create_task(table.move_every(MOVE_GAP, lambda: not wins.done()))
                await asyncio.gather(wins, playing)
                await table.move_at_once(table.left)
            async with steps.board(visitor):
                arrivals.append(asyncio.create_task(self.have_won.wait()))
                await self.over.wait()
        visitor.hang_up()
        for barrier in (self.have_cards, self.have_won)[len(arrivals) :]:  # After an error.
            await barrier.wait()

    async def _turn_to_win(self, all_have_cards, share):
        await all_have_cards
        await asyncio.sleep(self.winning_seconds * share)


def _run(sites, options, code, with_files):
    with sites.started(code) as site, profiled(site, "rush", options.profile):
        files = first_visits(site, 1)[0] if with_files else Files([], [])
        run = Rush(site, options.rush, options.winning_seconds, files)
        uvloop.run(run.run())
    return run


def rush(sites, options):
    """Today's visitors fetch their static files. The release's are first spared that."""
    new = _run(sites, options, "product", with_files=True)
    old = _run(sites, options, "release", with_files=False) if options.release else new
    name = f"The rush of {options.rush}"

    def row(measure, target, seconds_of):
        ours, theirs = seconds_of(new), seconds_of(old)
        tails = f"p99 {percentile_ms(ours, 99):,.0f} and {percentile_ms(theirs, 99):,.0f} ms"
        medians = percentile_ms(ours, 50), "ms", percentile_ms(theirs, 50)
        return Row(f"{name}: {measure}", *medians, "the release", target, tails)

    yield row("median from Start to the cards", "ratio at most 1/3", lambda run: run.to_cards)
    for phase in ("quiet", "start", "win", "watch"):
        acks = partial(Rush.acks_during, phase=phase)
        yield row(f"bystanders' median ack, {phase}", "ratio at most 1", acks)
    yield Row(
        f"{name}: memory afterwards", new.after["memory"], "MiB", new.before["memory"], "before"
    )
    yield errors_row(name, new.site)
    yield errors_row(f"{name}, on the release", old.site)
    if options.release:
        old = _run(sites, options, "release", with_files=True)
        yield row("to the cards, with the release's files too", "", lambda run: run.to_cards)
        yield row("bystanders then, start", "", partial(Rush.acks_during, phase="start"))
