"""Hundreds press Start on the daily at once, win it and watch its board, while others play."""

import asyncio
import time
from datetime import UTC, datetime

import psutil
import uvloop

from benchmarks.measuring import percentile_ms
from benchmarks.visits import steps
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

    def __init__(self, site, size, winning_seconds):
        self.site, self.size, self.winning_seconds = site, size, winning_seconds
        self.acks, self.to_cards, self.cards_came_at = [], [], {}
        self.have_cards, self.have_won = asyncio.Barrier(size + 1), asyncio.Barrier(size + 1)
        self.over = asyncio.Event()

    async def run(self):
        """Returns when each phase began and ended, and keeps the server's size around them."""
        visitors = [self.site.guest() if n % 2 else self.site.account() for n in range(self.size)]
        await self._warm_up()
        self.before = self._size()
        forms = [await steps.open_home(visitor) for visitor in visitors]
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
        async with steps.Viewer(visitor):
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
            async with steps.daily_table(visitor, form) as table:
                self.to_cards.append(table.cards_came_at - pressed_at)
                self.cards_came_at[table.game] = table.cards_came_at
                arrivals.append(asyncio.create_task(self.have_cards.wait()))
                wins = asyncio.create_task(self._turn_to_win(arrivals[0], share))
                playing = asyncio.create_task(table.move_every(MOVE_GAP, lambda: not wins.done()))
                await asyncio.gather(wins, playing)
                await table.move_at_once(table.left)
            async with steps.Viewer(visitor):
                arrivals.append(asyncio.create_task(self.have_won.wait()))
                await self.over.wait()
        visitor.hang_up()
        for barrier in (self.have_cards, self.have_won)[len(arrivals) :]:  # After an error.
            await barrier.wait()

    async def _turn_to_win(self, all_have_cards, share):
        await all_have_cards
        await asyncio.sleep(self.winning_seconds * share)

    def clocks_at_first_cards(self):
        """From the start that the site stored, so it includes the cards' way to the player."""
        clocks = []
        for game, start in self.site.query("SELECT id, opens_at FROM play_game"):
            if game in self.cards_came_at:
                if isinstance(start, str):
                    start = datetime.fromisoformat(start).replace(tzinfo=UTC)
                clocks.append(self.cards_came_at[game] - start.timestamp())
        return clocks


def _spread(seconds):
    return f"p99 {percentile_ms(seconds, 99):,.0f} ms"


def rush(sites, options):
    with sites.started(options.crowd_on) as site, profiled(site, "rush", options.profile):
        run = Rush(site, options.rush, options.winning_seconds)
        uvloop.run(run.run())
        clocks = run.clocks_at_first_cards()
    name = f"The rush of {options.rush}"
    yield errors_row(name, site)
    yield Row(
        f"{name}: median on the ranked clock as the first cards arrive",
        percentile_ms(clocks, 50),
        "ms",
        percentile_ms(run.to_cards, 50),
        "since Start",
        "no waiting",
        f"{_spread(clocks)}; since Start, {_spread(run.to_cards)}",
    )
    quiet = percentile_ms(run.acks_during("quiet"), 50)
    for phase in ("start", "win", "watch"):
        acks, meter = run.acks_during(phase), run.phases[phase][-1]
        measure = f"{name}: bystanders' median ack while they {phase}"
        notes = f"{_spread(acks)}; {meter.seconds:.0f} s; {meter.cores()}"
        yield Row(measure, percentile_ms(acks, 50), "ms", quiet, "quiet", "ratio at most 3", notes)
    for what, unit, target in (("memory", "MiB", "ratio at most 1.5"), ("descriptors", "open", "")):
        measure, notes = f"{name}: {what} afterwards", f"{run.fullest[what]:,.0f} while they watch"
        yield Row(measure, run.after[what], unit, run.before[what], "before", target, notes)
